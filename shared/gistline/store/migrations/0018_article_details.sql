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
begin
    perform redo_stories(array(
        select id from story where id in (select story_id from membership where article_key = new.key)
        for no key update skip locked
    ));
    return null;
end $$;

create trigger retag_story after update of tags on article
for each row when (old.tags <> '{}' and old.tags <> new.tags and old.title = new.title and old.text = new.text)
execute function retag_story();
