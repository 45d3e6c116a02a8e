"""The English rules, on written-out parses."""

import pytest

from gistline.extractor.summary.grammar.english_cuts import cuts_of
from gistline.extractor.summary.grammar.english_risks import risk_of
from gistline.extractor.summary.grammar.english_words import sentence_case, words_of
from tests.unit.summaries.stories import written


def safe_cuts(parse, story=""):
    words = words_of(written(parse), 0)
    cuts = cuts_of(words, 0, len(words), story)
    return {" ".join(word.text for word in words[cut.start : cut.stop]) for cut in cuts if risk_of(cut.signs) < 0.1}


def test_articles_times_and_circumstances_can_go():
    assert safe_cuts(
        "The/DT/det/1 council/NN/nsubj/2 closes/VBZ/root/2/close schools/NNS/obj/2 on/IN/case/5 Monday/NNP/obl/2 "
        "after/IN/case/7 floods/NNS/obl/2"
    ) >= {"The", "on Monday", "after floods"}


@pytest.mark.parametrize(
    "parse",
    [
        "Dunn/NNP/nsubj/1 accuses/VBZ/root/1/accuse Reed/NNP/obj/1 of/IN/case/4 fraud/NN/obl/1",
        "Dunn/NNP/nsubj/1 likens/VBZ/root/1/liken Reed/NNP/obj/1 to/IN/case/4 Nero/NNP/obl/1",
        "Dunn/NNP/nsubj/1 urges/VBZ/root/1/urge Reed/NNP/obj/1 to/TO/aux/4 quit/VB/advcl/1",
        "Dunn/NNP/nsubj/1 relies/VBZ/root/1/rely on/IN/case/3 loans/NNS/obl/1",
        "Hackers/NNS/nsubj/1 steal/VBP/root/1 masses/NNS/obj/1 of/IN/case/4 data/NNS/nmod/2",
        "Dunn/NNP/nsubj/3 will/MD/aux/3 not/RB/advmod/3 travel/VB/root/3 to/IN/case/5 Kell/NNP/obl/3",
        "Dunn/NNP/nsubj/1 becomes/VBZ/root/1/become first/JJ/amod/3 senator/NN/xcomp/1 to/TO/aux/5 resign/VB/acl/3",
        "Dunn/NNP/nsubj/1 shares/VBZ/root/1/share man/NN/obj/1 shouting/VBG/acl/2/shout abuse/NN/obj/3",
        "Former/JJ/amod/1 mayor/NN/nsubj/2 denies/VBZ/root/2/deny fake/JJ/amod/4 claims/NNS/obj/2",
        "Dunn/NNP/nsubj/1 fears/VBZ/root/1/fear climate/NN/compound/3 change/NN/obj/1",
        "Dunn/NNP/compound/2 signs/NNS/compound/2/sign bill/NN/root/2",
    ],
)
def test_what_the_meaning_needs_stays(parse):
    assert safe_cuts(parse) == set()


def test_a_given_name_goes_only_if_the_surname_tells_who():
    parse = "Ivor/NNP/compound/1 Dunnock/NNP/nsubj/2 resigns/VBZ/root/2/resign"
    assert safe_cuts(parse, "Later on Dunnock left.") == {"Ivor"}
    assert safe_cuts(parse, "Later on Dunnock left with Melania Dunnock.") == set()


def test_title_case_is_undone_but_for_names():
    cased = sentence_case("Kell Workers Close Schools As NASA Warns Dunn", "Officials in Kell told Dunn.")
    assert cased == "Kell workers close schools as NASA warns Dunn"
