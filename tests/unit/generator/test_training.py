import gzip
import json

import pytest
import torch
from safetensors.torch import load_file

from gistline.domain.errors import GistlineError
from gistline.summaries.writers.event_pg.generator import Generator
from gistline.summaries.writers.event_pg.pointer_generator import EventPg
from gistline.summaries.writers.event_pg.storage import generator_name, save_network
from gistline.training.archive import Archive
from gistline.training.corpus import CorpusRecord, read_records, split
from gistline.training.generator.loop import train
from gistline.training.generator.targets import target_forms
from tests.unit.generator.graphs import DATASET, places, untrained


def trained(folder, epochs, seed=0):
    folder.mkdir(exist_ok=True)
    torch.manual_seed(0)
    network = EventPg(DATASET.vocabulary())
    return list(train(network, DATASET, checkpoint=folder / "state", out=folder, epochs=epochs, rate=5e-3, seed=seed))


def test_it_learns_to_take_an_unseen_word_from_the_graph(own_models):
    history = trained(own_models, 8)
    assert history[-1].validation_loss < history[0].validation_loss / 4
    ((story, target),) = places(1, 3)
    assert Generator.load("en").generate([story])[0][0].text == f"Storm shut {target[-1]}"


def test_a_resumed_run_ends_as_an_unbroken_one_and_the_seed_matters(tmp_path):
    whole = trained(tmp_path / "whole", 2)
    trained(tmp_path / "broken", 1)
    assert trained(tmp_path / "broken", 2) == whole != trained(tmp_path / "other", 2, seed=1)
    name = generator_name("en")
    assert (tmp_path / "broken" / name).read_bytes() == (tmp_path / "whole" / name).read_bytes()


def test_weights_are_half_precision_and_a_damaged_file_is_named(own_models):
    save_network(untrained("en"), own_models)
    path = own_models / generator_name("en")
    assert {tensor.dtype for tensor in load_file(path).values()} == {torch.float16}
    path = path.rename(own_models / generator_name("zh"))
    with pytest.raises(GistlineError, match="not a generator for zh"):
        Generator.load("zh")
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(GistlineError, match=path.name):
        Generator.load("zh")


def test_dated_records_are_split_by_date_and_no_phrase_is_on_both_sides():
    records = [CorpusRecord(source="s", target=f"t{n % 97}", date=f"2024-{1 + n // 10:02}-15") for n in range(100)]
    training, validation = split(records)
    assert [record for record in records if record.day == "2024-10-15"] == validation[-10:]
    assert len(training) == 87 and not {r.phrase for r in training} & {r.phrase for r in validation}


def test_undated_records_are_split_alike_in_any_order():
    records = [CorpusRecord(source="s", target=f"t{n}") for n in range(100)]
    assert len(split(records)[1]) == 6 and set(split(records)[1]) == set(split(records[::-1])[1])


@pytest.mark.parametrize("line", [b"{", b'{"source": "s"}', b'{"summary": "s", "articles": 3}', b'{"source": "\xff"}'])
def test_a_bad_line_is_named(tmp_path, line):
    path = tmp_path / "pairs.jsonl"
    path.write_bytes(json.dumps({"source": "s", "target": "t"}).encode() + b"\n\n" + line)
    with pytest.raises(GistlineError, match=r"pairs\.jsonl:3"):
        list(read_records(path))


def test_a_target_is_cut_as_its_story_is():
    assert target_forms("zh", "“唐嫣”同框 胡歌", {"唐", "嫣", "同框", "胡歌"}) == ("唐", "嫣", "同框", "，", "胡歌")
    assert target_forms("en", "Ng’s ‘anti-tax’ Vote", {"anti", "tax"}) == ("ng", "'s", "anti-tax", "vote")


def test_a_training_file_may_be_gzipped_under_any_name_and_a_fault_in_it_is_named(tmp_path):
    path, line = tmp_path / "pairs", b'{"source": "s", "target": "t"}\n'
    path.write_bytes(packed := gzip.compress(line + b"\n" + line))
    assert [record.phrase for record in read_records(path)] == ["t", "t"]
    for content, cause in [(packed[:10] + b"\xff" * 20, "pairs: "), (line + b'{"source": "\xff"}', "pairs:2: ")]:
        path.write_bytes(content)
        with pytest.raises(GistlineError, match=f"Cannot read .*{cause}"):
            Archive([path])
