-- An earlier summary is cut from its articles' own words, so it leaves the views when they have all been retracted.

alter table summary_history add articles bigint[];  -- null while the summary is on show

create function note_superseded() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp as $$
begin
    update summary_history set articles = old.summary_articles
    where story_id = old.story_id and summary = old.summary and articles is null;
    return null;
end $$;

create trigger note_superseded after update on result
for each row when (old.summary <> new.summary) execute function note_superseded();

create or replace view gistline_api.summary_history as
select story_id, version, summary, written_at from summary_history
where articles is null or exists (select from article where key = any(articles) and not retracted);
