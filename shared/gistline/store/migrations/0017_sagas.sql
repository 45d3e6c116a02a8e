-- Sagas, stories that never trend, and what the change feed says of sagas and splits.

alter table story
    add saga_id bigint,  -- as the clusterer chose it. Readers see it only while the saga has two stories or more
    add routine boolean not null default false;  -- a recurring column, puzzle or promotion
create index on story (saga_id, heat desc, id) where saga_id is not null;

-- A saga holds no text, so it has none to erase. Its row stays for good, so that its id always leads somewhere.
create table saga (
    id bigint primary key,
    language text not null,
    story_count integer not null default 0,
    article_count integer not null default 0,
    first_seen timestamptz,
    last_seen timestamptz,
    heat double precision,  -- as a story's, over all of its stories
    main_story bigint,  -- the most widely reported one, when it last had any
    merged_into bigint
);
create index on saga (heat desc) where story_count > 1;
create index on saga (merged_into) where merged_into is not null;

create view shown_saga as select * from saga where story_count > 1;

-- The change feed. It keeps its four kinds, which programs count on, and tells the rest in further columns.

alter table change add reason text, add saga_id bigint, add former_saga_id bigint, add split_into bigint;
create index on change (split_into) where split_into is not null;

-- What a transaction will tell the feed as it commits. No row outlives its transaction.
create table change_note (
    number bigint generated always as identity primary key,
    story_id bigint not null,
    former_saga_id bigint,  -- what readers saw before the transaction
    split_into bigint
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
create unique index on change_note (story_id) where split_into is null;

create function saga_of(target bigint) returns bigint
language plpgsql stable as $$
begin
    return (select g.id from story s join shown_saga g on g.id = s.saga_id where s.id = target);
end $$;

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

-- As before, but it names the story's saga.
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

-- Counting.

-- Sums the sagas' stories again. When a saga comes into sight or leaves it, so does the saga of each of its stories.
create function recount_sagas(ids bigint[]) returns void
language plpgsql set enable_seqscan = off set jit = off as $$
begin
    with counted as (
        select g.id, g.story_count > 1 as was_shown, sums.*
        from saga g,
            lateral (select (select heat from story where saga_id = g.id order by heat desc limit 1) offset 0) t (top),
            lateral (
                select count(*) as story_count, coalesce(sum(article_count), 0) as article_count,
                    min(first_seen) as first_seen, max(last_seen) as last_seen,
                    top + ln(sum(2 ^ greatest(heat - top, -200))) / ln(2) as heat,
                    -(max(array[source_count, -id]))[2] as main_story
                from story where saga_id = g.id
            ) sums
        where g.id = any(ids)
    ), written as (
        update saga
        set story_count = c.story_count, article_count = c.article_count, first_seen = c.first_seen,
            last_seen = c.last_seen, heat = c.heat, main_story = coalesce(c.main_story, saga.main_story)
        from counted c where saga.id = c.id
    )
    insert into change_note (story_id, former_saga_id)
    select s.id, case when was_shown then c.id end
    from counted c, lateral (select id from story where saga_id = c.id offset 0) s
    where was_shown <> (c.story_count > 1)
    on conflict do nothing;
end $$;

-- Stories are deleted by merges, retractions and pruning.
create function recount_on_deleting() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp as $$
begin
    perform recount_sagas(array(select distinct saga_id from gone where saga_id is not null));
    return null;
end $$;

create trigger recount_on_deleting after delete on story
referencing old table as gone for each statement execute function recount_on_deleting();

-- The views.

create or replace view gistline_api.stories as
select
    s.id, s.language, r.summary, r.keywords, score_of(s.heat, now()) as score, s.heat,
    trend_of(s.id, s.first_seen, now()) as trend, s.source_count, s.article_count, s.first_seen, s.last_seen,
    s.version, r.updated_at, r.version = s.version and s.version > s.erased_version as up_to_date, s.partial,
    r.headline, case when r.summary_method <> 'interim' then r.confidence end as confidence,
    g.id as saga_id, coalesce(g.story_count - 1, 0) as more_stories, s.routine
from story s join result r on r.story_id = s.id left join shown_saga g on g.id = s.saga_id
where r.summary <> '';

create or replace view gistline_api.trending as
select * from gistline_api.stories where not routine order by heat desc, id;

-- A saga's leading story is looked up, not stored, so it is right whichever stage last wrote or erased one.
create view gistline_api.trending_folded as
select * from gistline_api.stories s
where not routine and (saga_id is null or id = (
    select other.id from story other
    where other.saga_id = s.saga_id and not other.routine
        and (select summary <> '' from result where story_id = other.id)
    order by other.heat desc, other.id limit 1
))
order by heat desc, id;

-- The title is the summary of the most widely reported story. A doubtful or unchecked summary counts for less.
create view gistline_api.sagas as
select
    g.id, g.language,
    (
        select summary from gistline_api.stories where saga_id = g.id
        order by routine, source_count * coalesce(confidence, 0.6) desc, article_count desc, first_seen, id limit 1
    ) as title,
    score_of(g.heat, now()) as score, g.heat, g.story_count, g.article_count, g.first_seen, g.last_seen
from shown_saga g;

-- The saga's life is cut into 12 spans. A story counts for less with each wider one in its span, so that a busy day
-- leaves room for the others. Beyond the widest three, none has under a tenth of the reach of the widest.
create view gistline_api.saga_timeline as
select g.id as saga_id, (told.reported_at at time zone 'UTC')::date as date, told.reported_at, turn.headline as text,
    turn.id as story_id
from shown_saga g,
    lateral (
        select * from (
            select *, row_number() over (order by reach desc, id) as place, max(reach) over () as widest,
                row_number() over (partition by span order by reach desc, id) as place_in_span
            from (
                select distinct on (r.headline)
                    s.id, s.first_seen, r.headline, r.headline_articles, s.source_count + ln(s.article_count) as reach,
                    floor(
                        12 * date_part('epoch', s.first_seen - g.first_seen)
                            / (date_part('epoch', g.last_seen - g.first_seen) + 1)
                    ) as span
                from story s join result r on r.story_id = s.id
                where s.saga_id = g.id and r.summary <> '' and not s.routine
                order by r.headline, s.source_count desc, s.id
            ) candidates
        ) ranked
        where place <= 3 or reach >= widest / 10
        order by reach / place_in_span desc, id limit 12
    ) turn,
    -- A headline tells the story as it now stands, so it bears its own date and not that of the story's start.
    lateral (
        select coalesce(min(published_at), turn.first_seen) as reported_at from article
        where key = any(turn.headline_articles)
    ) told;

create view gistline_api.saga_redirects as
select g.id as old_id, present.id as saga_id, case when present.id is null then s.id end as story_id
from saga g
    join saga heir on heir.id = coalesce(g.merged_into, g.id)
    join story s on s.id = coalesce((select story_id from redirect where old_id = heir.main_story), heir.main_story)
    left join shown_saga present on present.id = s.saga_id
where g.story_count < 2;

-- `changes` keeps its five columns, for the programs that read all of them.
create view gistline_api.detailed_changes as
select position, kind, story_id, merged_into, changed_at, reason, saga_id, former_saga_id, split_into,
    case when kind = 'new' then (select min(story_id) from change split where split.split_into = c.story_id) end
        as split_from
from change c;

-- Gives a column of `stories` the same comment in each view that has it.
create procedure describe_story_column(name text, meaning text)
language plpgsql as $$
declare
    list text;
begin
    foreach list in array array['stories', 'trending', 'trending_folded'] loop
        execute format('comment on column gistline_api.%I.%I is %L', list, name, meaning);
    end loop;
end $$;

do $$
declare
    name text;
    meaning text;
begin
    for name, meaning in
        select attname, col_description(attrelid, attnum) from pg_attribute
        where attrelid = 'gistline_api.stories'::regclass
    loop
        call describe_story_column(name, meaning);
    end loop;
end $$;
call describe_story_column('saga_id', 'The running affair that the story is a part of, or null.');
call describe_story_column('more_stories', 'How many other stories its saga has. 0 if it is in none.');
call describe_story_column('routine', 'A recurring column, puzzle or promotion. It can be found, but never trends.');

comment on view gistline_api.trending is 'The stories that are not routine, best first. Add a LIMIT.';
comment on view gistline_api.trending_folded is 'As trending, with only the hottest story of each saga. Add a LIMIT.';

comment on view gistline_api.sagas is 'Running affairs, of two stories or more. Their stories have their saga_id.';
comment on column gistline_api.sagas.id is 'Stays the same as the saga grows. After a merge, see saga_redirects.';
comment on column gistline_api.sagas.language is 'An ISO 639 code, such as de.';
comment on column gistline_api.sagas.title is 'The summary of its most widely reported story. Null until one has any.';
comment on column gistline_api.sagas.score is 'The sum of its stories'' scores.';
comment on column gistline_api.sagas.heat is 'Sorts as score does, at any age, and has an index.';
comment on column gistline_api.sagas.story_count is 'Its stories, with any that still wait for their first summary.';
comment on column gistline_api.sagas.article_count is 'Their articles, reprints included.';
comment on column gistline_api.sagas.first_seen is 'The earliest publication time.';
comment on column gistline_api.sagas.last_seen is 'The latest publication time.';

comment on view gistline_api.saga_timeline is 'At most 12 turning points of each saga. Ask for one saga_id.';
comment on column gistline_api.saga_timeline.saga_id is 'The saga.';
comment on column gistline_api.saga_timeline.date is 'The day of reported_at, in UTC.';
comment on column gistline_api.saga_timeline.reported_at is 'When the headline was first published. Sort by this.';
comment on column gistline_api.saga_timeline.text is 'The story''s headline.';
comment on column gistline_api.saga_timeline.story_id is 'The story.';

comment on view gistline_api.saga_redirects is 'What became of each saga that was merged, or left with too few stories.';
comment on column gistline_api.saga_redirects.old_id is 'The id of a saga that is no more.';
comment on column gistline_api.saga_redirects.saga_id is 'The saga that took its place, or null.';
comment on column gistline_api.saga_redirects.story_id is 'If no saga did, the story that remains of it.';

comment on view gistline_api.detailed_changes is 'The rows of changes, with what they say of sagas and splits.';
comment on column gistline_api.detailed_changes.position is 'The cursor, as in changes.';
comment on column gistline_api.detailed_changes.kind is 'new (once for a story), updated, merged or removed.';
comment on column gistline_api.detailed_changes.story_id is 'The story. It may since have been merged or removed.';
comment on column gistline_api.detailed_changes.merged_into is 'For a merge, the story that took its articles.';
comment on column gistline_api.detailed_changes.changed_at is 'When the change was committed.';
comment on column gistline_api.detailed_changes.reason is
    'For some updates: split, joined_saga, left_saga or saga_merged. Null if the story''s text was written.';
comment on column gistline_api.detailed_changes.saga_id is 'For a new or updated story, its saga from then on, or null.';
comment on column gistline_api.detailed_changes.former_saga_id is 'The saga that the story left, or that was merged away.';
comment on column gistline_api.detailed_changes.split_into is 'For a split, the story that took some of its articles.';
comment on column gistline_api.detailed_changes.split_from is 'For a new story that was split off, the story that it left.';
