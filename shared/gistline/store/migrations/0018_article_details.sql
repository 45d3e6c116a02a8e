-- What a publisher says of an article beside its text. A tombstone keeps none of it.

alter table article
    add tags text[] not null default '{}',  -- its categories, in the publisher's order and spelling
    add image text,  -- an http or https address
    add author text,  -- several are joined with commas
    add extra jsonb;  -- an object of the publisher's own fields, or null if there are none

-- A correction of the tags alone does not pass through the clusterer, yet the story shows them and is filed by them.
-- Tags that only fill a gap wait for the story's next change, so that an archive can be sent again at no cost.
create function retag_story() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp as $$
declare
    holder constant bigint := (select story_id from membership where article_key = new.key);
begin
    if redo_stories(array(select id from story where id = holder for no key update skip locked)) = 0 then
        -- Ingest waits for no story, so one that is locked just now is left to the clusterer.
        insert into arrival (article_key, language) select new.key, language from story where id = holder;
    end if;
    return null;
end $$;

create trigger retag_story after update of tags on article
for each row when (old.tags <> '{}' and old.tags <> new.tags and old.title = new.title and not new.retracted)
execute function retag_story();
