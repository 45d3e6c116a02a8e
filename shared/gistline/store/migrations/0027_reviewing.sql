-- Hiding reaches no further than its own story, and an edit that later reports have overtaken is up for review.

-- As before, but a story is not hidden by one that is merged into it. Only an editor merges a hidden story.
create or replace view story_edit as
select holder as story_id, id, kind, text, marks
from (
    select story_id as holder, edit_id, false as inherited from edited_story
    union all
    select redirect.story_id, edit_id, true from edited_story join redirect on old_id = edited_story.story_id
) held join standing_edit on id = edit_id
where not (inherited and kind = 'hide');

-- The clusterer asks for these before each batch.
create index on edit (id) where kind = 'hide' and undone_at is null;

-- A hidden event stays hidden in a part that becomes a story of its own. A hidden story does not split.
create or replace function hide_in_part() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp as $$
begin
    insert into edited_story
    select new.split_into, id from story_edit
    where story_id = new.story_id and kind = 'hide-event'
        and not exists (select from result where story_id = new.split_into)
    on conflict do nothing;
    return null;
end $$;

-- The stories of which the miner now says something that none of the articles before the editor had said, with those
-- words. The editor's last look is the latest edit of the same kind, or of the summary.
create view overtaken_story as
select distinct on (story_id) story_id, news.text
from (
    select distinct on (own.story_id, own.kind) own.story_id, seen.articles
    from story_edit own
        join story_edit look on look.story_id = own.story_id and look.kind in (own.kind, 'summary')
        join edit seen on seen.id = look.id
    where own.kind in ('summary', 'headline', 'hide-event')
    order by own.story_id, own.kind, look.id desc
) looks,
    lateral (select r from result r where story_id = looks.story_id and summary <> '' offset 0) shown (result),
    lateral (
        select headline, headline_articles, summary, summary_articles from jsonb_populate_record(
            shown.result,
            coalesce((shown.result).unedited -> 'summary', '{}') || coalesce((shown.result).unedited -> 'headline', '{}')
        )
    ) mined,
    lateral (
        values (0, mined.headline, mined.headline_articles), (1, mined.summary, mined.summary_articles)
        union all
        select 1000 - position, text, array(select article_key from evidence where (story_id, position) = (e.story_id, e.position))
        from event e where story_id = looks.story_id
    ) news (place, text, articles)
where news.articles <> '{}' and not news.articles && looks.articles
order by story_id, news.place;
