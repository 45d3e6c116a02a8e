-- The change feed. It keeps its four kinds, which programs count on, and tells of sagas and splits in further columns.

alter table change add reason text, add saga_id bigint, add former_saga_id bigint, add split_into bigint;
create index on change (split_into) where split_into is not null;
create index on change (story_id, position);

-- Runs as a transaction commits, and holds the turn until it has. So positions become visible in order, and a plain
-- number is a cursor that misses nothing. Nothing is waited for during the turn, since whoever merges holds the
-- surviving story's lock.
create or replace function record_change() returns trigger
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
        old.story_id := heir;
        old.version := 0;
        old.updated_at := now();
        insert into result select old.* where heir is not null on conflict do nothing;
    else
        insert into change (story_id, kind, saga_id)
        values (
            new.story_id, case when tg_op = 'INSERT' and new.version > 0 then 'new' else 'updated' end,
            saga_of(new.story_id)
        );
    end if;
    notify gistline_changes;
    return null;
end $$;

-- What a transaction will tell the feed as it commits. No row outlives its transaction.
create table change_note (
    number bigint generated always as identity primary key,
    story_id bigint not null,
    former_saga_id bigint,  -- what readers saw before the transaction
    split_into bigint
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
create unique index on change_note (story_id) where split_into is null;

-- Takes the turn as `record_change` does. Readers hear nothing of a story that has yet to be `new`.
create function record_note() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp set enable_seqscan = off set jit = off as $$
declare
    present constant bigint := saga_of(new.story_id);
begin
    delete from change_note where number = new.number;
    if new.split_into is null and present is not distinct from new.former_saga_id then
        return null;
    end if;
    lock table change_turn in exclusive mode;
    insert into change (story_id, kind, reason, saga_id, former_saga_id, split_into)
    select story_id, 'updated',
        case
            when new.split_into is not null then 'split'
            when present is null then 'left_saga'
            when present = (select merged_into from saga where id = new.former_saga_id) then 'saga_merged'
            else 'joined_saga'
        end,
        present, new.former_saga_id, new.split_into
    from result where story_id = new.story_id;
    notify gistline_changes;
    return null;
end $$;

create constraint trigger record_note after insert on change_note
deferrable initially deferred for each row execute function record_note();

-- To the change feed, a hidden story is removed. One that comes back is updated, since none is new twice.
create function tell_of_hiding() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp set enable_seqscan = off set jit = off as $$
declare
    gone constant boolean :=
        (select kind in ('removed', 'merged') from change where story_id = new.story_id order by position desc limit 1);
    hidden constant boolean := is_hidden(coalesce(new.merged_into, new.story_id));
begin
    if gone and (hidden or new.kind in ('removed', 'merged')) then
        return null;
    elsif gone or hidden then
        new.kind := case
            when hidden then 'removed'
            when exists (select from change where story_id = new.story_id and kind = 'new') then 'updated'
            else 'new'
        end;
        new.saga_id := case when not hidden then new.saga_id end;
        select null, null, null, null into new.merged_into, new.reason, new.former_saga_id, new.split_into;
    end if;
    return new;
end $$;

create trigger tell_of_hiding before insert on change for each row execute function tell_of_hiding();

-- `changes` keeps its five columns, for the programs that read all of them.
create view gistline_api.detailed_changes as
select position, kind, story_id, merged_into, changed_at, reason, saga_id, former_saga_id, split_into,
    case when kind = 'new' then (select min(story_id) from change split where split.split_into = c.story_id) end
        as split_from
from change c;

comment on view gistline_api.detailed_changes is 'The rows of changes, with what they say of sagas and splits.';
comment on column gistline_api.detailed_changes.position is 'The cursor, as in changes.';
comment on column gistline_api.detailed_changes.kind is 'new (once for a story), updated, merged or removed.';
comment on column gistline_api.detailed_changes.story_id is 'The story. It may since have been merged or removed.';
comment on column gistline_api.detailed_changes.merged_into is 'For a merge, the story that took its articles.';
comment on column gistline_api.detailed_changes.changed_at is 'When the change was committed.';
comment on column gistline_api.detailed_changes.reason is
    'For some updates: split, joined_saga, left_saga or saga_merged. Null if the story''s text was written.';
comment on column gistline_api.detailed_changes.saga_id is
    'For a new or updated story, its saga from then on, or null.';
comment on column gistline_api.detailed_changes.former_saga_id is
    'The saga that the story left, or that was merged away.';
comment on column gistline_api.detailed_changes.split_into is 'For a split, the story that took some of its articles.';
comment on column gistline_api.detailed_changes.split_from is
    'For a new story that was split off, the story that it left.';
