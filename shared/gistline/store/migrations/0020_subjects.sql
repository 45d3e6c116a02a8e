-- What a story is about: its section, its articles' tags, and the people, organisations and places that it names.

-- The unit mean of its articles' vectors, one signed byte a number. Null until the clusterer has written it.
alter table story add meaning bytea;

alter table result
    add section text,  -- null in a result from before this migration
    add tags text[] not null default '{}',  -- commonest first
    -- [{"name", "kind", "aliases"}], most important first. The aliases are its other spellings.
    add entities jsonb not null default '[]';

-- The stories of earlier releases.

drop function redo_unchecked;

-- Queues those that were reported since a time, unless they wait already.
create function redo_old_stories(since timestamptz) returns bigint
language sql
return redo_stories(array(
    select id from story join result on story_id = id
    where section is null and last_seen >= since and story.version = result.version
));

-- The archive's last week is what people read. All of it could keep the workers busy for days.
select redo_old_stories(least(max(last_seen), now()) - interval '7 days') from story;

-- Writing and erasing.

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
        insert into event (story_id, position, text, verb, salience, date, reported_at)
        select target, n - 1, e ->> 'text', e ->> 'verb', (e ->> 'salience')::real, (e ->> 'date')::date,
            (e ->> 'reported_at')::timestamptz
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
        as given (method text, articles bigint[], confidence double precision, headline text, headline_articles bigint[])
    on conflict (story_id) do update
    set version = excluded.version, summary = excluded.summary, summary_method = excluded.summary_method,
        summary_articles = excluded.summary_articles, keywords = excluded.keywords, confidence = excluded.confidence,
        headline = excluded.headline, headline_articles = excluded.headline_articles, section = excluded.section,
        tags = excluded.tags, entities = excluded.entities, updated_at = now();
end
$$;

-- A tag or a spelling stays while some article has it. An entity that loses its name takes a spelling that is left.
create function erase_story_subject(target bigint, changed bigint[], standing bigint[]) returns void
language plpgsql as $$
declare
    shown result;
begin
    select * into shown from result where story_id = target;
    shown.tags := array(
        select tag from unnest(shown.tags) with ordinality listed (tag, place)
        where exists (select from article where key = any(standing) and tag = any(article.tags))
        order by place
    );
    select coalesce(jsonb_agg(entity || jsonb_build_object('name', said[1], 'aliases', said[2:]) order by place), '[]')
    into shown.entities
    from jsonb_array_elements(shown.entities) with ordinality listed (entity, place), lateral (
        select array_agg(spelling order by rank) as said
        from jsonb_array_elements_text((entity -> 'name') || (entity -> 'aliases')) with ordinality own (spelling, rank)
        where exists (select from article where key = any(standing) and has_phrase(title || ' ' || text, spelling))
    ) as kept
    where said is not null;
    update result set tags = shown.tags, entities = shown.entities, updated_at = now()
    where story_id = target and (tags, entities) <> (shown.tags, shown.entities);
end $$;
