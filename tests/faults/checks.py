"""What must hold after every fault."""

import time

from gistline.languages.length import fits
from gistline.store.database import CONNECTION_ERRORS
from tests.commands import wait_for, write_lines

RECOVERY_SECONDS = 30

UNFINISHED = """
select given from unnest(%s::text[]) as given
except
select article.id from article
join membership on article_key = key
join story on story.id = membership.story_id
join result on result.story_id = story.id and result.version = story.version and summary_method <> 'fallback'
"""
WITHOUT_CHAIN = """
select json_build_object(
    'group', story_id, 'id', article.id, 'source', source, 'title', title, 'text', text, 'published_at', published_at
)
from story join result on result.story_id = story.id and result.version = story.version
join membership using (story_id) join article on key = article_key
where article_count > 1 and story_id not in (select story_id from event)
order by key
"""
FAULTS = {
    "work is left": "select story_id from job union all select article_key from arrival",
    "an article is in no story": "select key from article except select article_key from membership",
    "an article is stored twice": "select id from article group by id having count(*) > 1",
    "a story is stale": """
        select id from story left join result on story_id = id
        where result.version is distinct from story.version or summary_method = 'fallback'""",
    "a story miscounts": """
        select id from story where article_count <> (select count(*) from membership where story_id = id)""",
    "no story has a chain": "select where not exists (select from event)",
    "an event has no evidence": "select story_id, position from event except select story_id, position from evidence",
    "an event is not in its evidence's words": """
        select story_id from event where not exists (
            select from evidence where (story_id, position) = (event.story_id, event.position)
                and strpos(lower(sentence), lower(event.text)) > 0)""",
    "a result rests on another story's article": """
        (select story_id, article_key from evidence union select story_id, unnest(summary_articles) from result
         union select story_id, unnest(headline_articles) from result)
        except select story_id, article_key from membership""",
    "a story is new twice": "select story_id from change where kind = 'new' group by story_id having count(*) > 1",
    "a good record was rejected": "select cause from reject",
}


def unfinished(system, ids):
    try:
        return [id for (id,) in system.rows(UNFINISHED, list(ids))]
    except CONNECTION_ERRORS:
        return list(ids)


def wait_until_finished(system, ids, seconds=RECOVERY_SECONDS):
    """All at one moment. They may be thousands, so between two looks at all it watches only those that are left."""
    deadline, left = time.monotonic() + seconds, []
    while left := unfinished(system, left) or unfinished(system, ids):
        assert time.monotonic() < deadline, f"acknowledged but not finished: {left[:9]}"
        time.sleep(0.25)


def recover(system, crawler, seconds=RECOVERY_SECONDS):
    """Waits until all that is owed, and one new event, has its stories. Returns how long that took."""
    started = time.monotonic()
    crawler.call(crawler.take(4))
    wait_until_finished(system, crawler.owed(), seconds)
    took = time.monotonic() - started
    assert took < seconds

    with crawler.resting():
        wait_for(lambda: not system.rows(FAULTS["work is left"]) and not unfinished(system, crawler.owed()), 30, "rest")
        # One statement, so that a late copy on the queue cannot change the stories between two looks.
        looks = ", ".join(f"exists ({query})" for query in FAULTS.values())
        [found] = wait_for(lambda: [row for (row,) in system.rows(f"select array[{looks}]") if not row[0]], 30, "rest")
        faults = [fault for fault, present in zip(FAULTS, found, strict=True) if present]
        assert not faults, faults
        assert all(fits(summary) for (summary,) in system.rows("select summary from result"))
        lost = lost_chains(system)
        assert not lost, f"these stories lack their chains: {lost}"
    return took


def lost_chains(system):
    """A few stories of made-up names have no event that is safe to show. `summarize` says which have one."""
    articles = [article for (article,) in system.rows(WITHOUT_CHAIN)]
    if not articles:
        return []
    stories = system.home.stories("summarize", write_lines(system.folder / "without-chain.jsonl", articles))
    return [story["group"] for story in stories if story["chain"]]
