-- Stories, their sagas, and what the miner writes of them.

alter table story
    add erased_version bigint not null default -1,  -- work on this version or an older one is dropped
    add partial boolean not null default false,  -- made from half of its articles, because the whole kept failing
    add saga_id bigint,  -- as the clusterer chose it. Readers see it only while the saga has two stories or more
    add routine boolean not null default false,  -- a recurring column, puzzle or promotion
    add meaning bytea;  -- the unit mean of its articles' vectors, one signed byte a number; null until it is written
create index on story (id) where partial;
create index on story (saga_id, heat desc, id) where saga_id is not null;

alter table job add partial boolean not null default false;

-- Has the stories made again from their articles. The count is that of those queued. A job that was set aside is
-- tried again, whole and alone, since the change may have removed the cause.
create function redo_stories(ids bigint[]) returns bigint
language sql begin atomic
    with raised as (
        update story set version = version + 1 where id = any(ids) returning id, version, heat, article_count
    ), queued as (
        insert into job (story_id, stage, version, priority, size)
        select id, 'extractor', version, heat, article_count from raised
        on conflict (story_id, stage) do update
        set version = excluded.version, priority = excluded.priority, size = excluded.size,
            attempts = case when job.attempts < 4 then job.attempts else 1 end
    )
    select count(*) from raised;
end;

-- Sagas.

-- Every story has a sketch, by which later stories find its saga. One of the first release has nulls here, and is made
-- again when its story is next read.
alter table story_sketch
    add version text not null default '1',  -- of the vectors
    add cluster_id bigint,  -- its saga's id, or the id that its saga will have if another story joins it
    add outlet text,  -- empty if it has several
    add published double precision,  -- the mean, in seconds since the epoch
    add kept_until double precision;  -- the clusterer holds the sketches for which this is latest
alter table story_sketch alter version drop default;
create index on story_sketch (language, kept_until desc) where kept_until is not null;
drop index story_sketch_language_page_size_story_id_idx;
create index on story_sketch (language, page, size desc, story_id) where size > 1;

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

create function saga_of(target bigint) returns bigint
language plpgsql stable as $$
begin
    return (select g.id from story s join shown_saga g on g.id = s.saga_id where s.id = target);
end $$;

-- Sums the sagas' stories again, without the hidden ones. When a saga comes into sight or leaves it, so does the saga
-- of each of its stories.
create function recount_sagas(ids bigint[]) returns void
language plpgsql set enable_seqscan = off set jit = off as $$
begin
    with counted as (
        select g.id, g.story_count > 1 as was_shown, sums.*
        from saga g,
            lateral (
                select count(*) as story_count, coalesce(sum(article_count), 0) as article_count,
                    min(first_seen) as first_seen, max(last_seen) as last_seen,
                    max(top) + ln(sum(2 ^ greatest(heat - top, -200))) / ln(2) as heat,
                    -(max(array[source_count, -id]))[2] as main_story
                from (
                    select *, max(heat) over () as top from story
                    where saga_id = g.id
                        and not exists (select from story_edit where story_id = story.id and kind = 'hide')
                ) shown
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

-- Results.

-- Each writer names its own method, so a new writer needs no migration.
alter table result drop constraint result_summary_method_check;

alter table result
    add headline text not null default '',
    add headline_articles bigint[] not null default '{}',  -- those that have it word for word
    add confidence double precision,  -- the checker's; null if the summary was not checked
    add section text,  -- null in a result of the first release
    add tags text[] not null default '{}',  -- commonest first
    -- [{"name", "kind", "aliases"}], most important first. The aliases are its other spellings.
    add entities jsonb not null default '[]',
    -- What the miner wrote in the columns that an edit now fills, under the kind of that edit. Null if no edit holds.
    add unedited jsonb;
alter table result alter headline drop default, alter headline_articles drop default;

alter table event
    add reported_at timestamptz not null default '-infinity',  -- when it was first reported
    add retells bigint[] not null default '{}';  -- the edits that have hidden it in other words
alter table event alter reported_at drop default;

drop function save_result;

-- Replaces a story's results, unless the story is gone or they are already as new. The caller holds the story's lock.
create function save_result(
    target bigint, new_version bigint, chosen jsonb, new_keywords text[], chain jsonb, subject jsonb default '{}'
) returns void language plpgsql as $$
declare
    shown result;
    new_summary constant text := chosen ->> 'text';
begin
    select * into shown from result where story_id = target;
    if shown.version >= new_version or not exists (select from story where id = target) then
        return;
    end if;

    if shown.version is not null then
        delete from event where story_id = target;
    end if;
    if chain -> 'events' <> '[]' then
        insert into event (story_id, position, text, verb, salience, date, reported_at, retells)
        select target, n - 1, e ->> 'text', e ->> 'verb', (e ->> 'salience')::real, (e ->> 'date')::date,
            (e ->> 'reported_at')::timestamptz, array(select jsonb_array_elements_text(e -> 'retells')::bigint)
        from jsonb_array_elements(chain -> 'events') with ordinality as events (e, n);

        insert into evidence (story_id, position, rank, article_key, sentence)
        select target, n - 1, m - 1, (q ->> 'article')::bigint, q ->> 'sentence'
        from jsonb_array_elements(chain -> 'events') with ordinality as events (e, n),
            jsonb_array_elements(e -> 'evidence') with ordinality as quotes (q, m);

        insert into event_order (story_id, earlier, later, support)
        select target, earlier, later, support
        from jsonb_to_recordset(chain -> 'order') as edges (earlier smallint, later smallint, support real);
    end if;

    if shown.summary is distinct from new_summary then
        insert into summary_history (story_id, version, summary) values (target, new_version, new_summary);
    end if;
    insert into result (
        story_id, version, summary, summary_method, summary_articles, keywords, confidence, headline, headline_articles,
        section, tags, entities
    )
    select target, new_version, new_summary, method, articles, new_keywords, confidence, headline, headline_articles,
        section, coalesce(tags, '{}'), coalesce(entities, '[]')
    from jsonb_to_record(subject) as about (section text, tags text[], entities jsonb), jsonb_to_record(chosen)
        as given (
            method text, articles bigint[], confidence double precision, headline text, headline_articles bigint[]
        )
    on conflict (story_id) do update
    set version = excluded.version, summary = excluded.summary, summary_method = excluded.summary_method,
        summary_articles = excluded.summary_articles, keywords = excluded.keywords, confidence = excluded.confidence,
        headline = excluded.headline, headline_articles = excluded.headline_articles, section = excluded.section,
        tags = excluded.tags, entities = excluded.entities, updated_at = now();
end
$$;

-- What stands in until the miner has chosen a headline: the first title among the articles, or else a first sentence.
create function interim_headline(keys bigint[], out headline text, out articles bigint[])
language sql stable begin atomic
    select case when length(opening) > 300 then left(opening, 299) || '…' else opening end, array[key]
    from unnest(keys) with ordinality given (key, place) join article using (key), coalesce(
        nullif(title, ''),
        regexp_replace(substring(left(text, 1000) from '\S[^\n]*'), '(?<=[a-z]{4})\.\s+[A-Z].*|\.$|。.*', '')
    ) opening
    where not retracted and opening <> ''
    order by title = '', place limit 1;
end;

-- A title as a summary: whole if it fits the limit, else its start.
create function cut_to_fit(title text) returns text
language sql immutable
return case
    when title ~ '[\u3400-\u9fff]' then regexp_replace(title, '^(.{12}).{2,}$', '\1…')
    else regexp_replace(title, '^((?:\S+\s+){7}\S+)\s+\S.*$', '\1…')
end;

-- An interim summary is in no history, so one that the miner then confirms must be entered.
create function note_confirmed() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp as $$
begin
    insert into summary_history (story_id, version, summary) values (new.story_id, new.version, new.summary)
    on conflict do nothing;
    return null;
end $$;

create trigger note_confirmed after update on result
for each row when (old.summary_method = 'interim' and new.version > old.version) execute function note_confirmed();

-- What a language model was last asked about a story, and what passed the gate of its answer.
create table llm_question (
    story_id bigint primary key references story on delete cascade,
    version bigint not null,  -- an answer to any other version is dropped
    question bytea not null,  -- MessagePack, as is the answer
    answer bytea,
    waiting boolean not null default true,
    attempts integer not null default 0,
    due_at timestamptz not null default now()  -- in the future while a call is open, and after one has failed
);
create index on llm_question (due_at) where waiting;
