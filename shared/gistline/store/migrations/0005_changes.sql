-- The change feed. A trigger on result keeps it, so writers need not know of it.

create table change (
    position bigint generated always as identity primary key,
    story_id bigint not null,
    kind text not null check (kind in ('new', 'updated', 'merged', 'removed')),
    merged_into bigint,
    changed_at timestamptz not null default clock_timestamp()
);

-- Holds no rows: its lock is the turn to commit. A reader could take an advisory lock and stall every writer.
create table change_turn ();

-- Runs as a transaction commits, and holds the turn until it has. So positions become visible in order, and a plain
-- number is a cursor that misses nothing. Writers work side by side until then, and NOTIFY would have them commit one
-- by one anyway. Nothing is waited for during the turn, since whoever merges holds the surviving story's lock.
create function record_change() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp as $$
declare
    heir bigint;
begin
    lock table change_turn in exclusive mode;
    if tg_op = 'DELETE' then
        select story_id into heir from redirect where old_id = old.story_id;
        insert into change (story_id, kind, merged_into)
        values (old.story_id, case when heir is null then 'removed' else 'merged' end, heir);
        -- An heir that has no result yet shows this one, as version 0, so the story neither vanishes nor is new twice.
        insert into result (story_id, version, summary, summary_method, summary_articles, keywords)
        select heir, 0, old.summary, old.summary_method, old.summary_articles, old.keywords where heir is not null
        on conflict do nothing;
    else
        insert into change (story_id, kind)
        values (new.story_id, case when tg_op = 'INSERT' and new.version > 0 then 'new' else 'updated' end);
    end if;
    notify gistline_changes;
    return null;
end $$;

create constraint trigger record_change after insert or update or delete on result
deferrable initially deferred for each row execute function record_change();

create view gistline_api.changes as
select position, kind, story_id, merged_into, changed_at from change;

comment on view gistline_api.changes is
    'Every change to a story, in order of commit. LISTEN gistline_changes, then read past your last position.';
comment on column gistline_api.changes.position is
    'The cursor. It may skip numbers, but a lower one never appears later.';
comment on column gistline_api.changes.kind is 'new (once for a story), updated, merged or removed.';
comment on column gistline_api.changes.story_id is 'The story. It may since have been merged or removed.';
comment on column gistline_api.changes.merged_into is 'For a merge, the story that took its articles.';
comment on column gistline_api.changes.changed_at is 'When the change was committed.';
