-- What a story is about in the views, and lists and changes that are narrowed by it.

-- A sorted view cannot see the LIMIT of a query that sorts it again, and is planned for reading whole. Looking up each
-- result, where a plain join could hash them all, keeps the walk down the index of heat the cheapest way even then.
create or replace view gistline_api.stories as
select
    s.id, s.language, r.summary, r.keywords, score_of(s.heat, now()) as score, s.heat,
    trend_of(s.id, s.first_seen, now()) as trend, s.source_count, s.article_count, s.first_seen, s.last_seen,
    s.version, r.updated_at, r.version = s.version and s.version > s.erased_version as up_to_date, s.partial,
    r.headline, case when r.summary_method <> 'interim' then r.confidence end as confidence,
    g.id as saga_id, coalesce(g.story_count - 1, 0) as more_stories, s.routine,
    coalesce(r.section, 'other') as section, r.tags, r.entities
from story s cross join lateral (select * from result where story_id = s.id and summary <> '' offset 0) r
    left join shown_saga g on g.id = s.saga_id;

create or replace view gistline_api.trending as
select * from gistline_api.stories where not routine order by heat desc, id;

-- The test is one subquery on the id. The planner takes "saga_id is null or ..." to pass no row, and then uses no index.
create or replace view gistline_api.trending_folded as
select * from gistline_api.stories s
where not routine and (
    select own.saga_id is null or own.id = (
        select other.id from story other
        where other.saga_id = own.saga_id and not other.routine
            and (select summary <> '' from result where story_id = other.id)
        order by other.heat desc, other.id limit 1
    )
    from story own where own.id = s.id
)
order by heat desc, id;

call describe_story_column('section', 'Such as sport. A story of 0.1.0 has other until it is made again.');
call describe_story_column('tags', 'The categories that its articles came with, commonest first.');
call describe_story_column('entities', 'Its people, organisations and places, as JSON: name, kind and aliases.');

create or replace view gistline_api.articles as
select
    m.story_id, a.key, a.id, a.title, a.url,
    coalesce(a.source, nullif(a.outlet, a.identity)) as source, a.published_at, m.reprint_of,
    a.tags, a.image, a.author, a.extra, a.dated, left(a.text, 500) as opening
from membership m join article a on a.key = m.article_key
where not a.retracted;

comment on column gistline_api.articles.tags is 'Its categories, in the publisher''s order and spelling.';
comment on column gistline_api.articles.image is 'The http or https address of its image, or null.';
comment on column gistline_api.articles.author is 'Its authors, joined with commas, or null.';
comment on column gistline_api.articles.extra is 'The publisher''s own fields as a JSON object, or null.';
comment on column gistline_api.articles.dated is 'False if it came with no date, so that published_at is its arrival.';
comment on column gistline_api.articles.opening is 'The first 500 characters of its text; may be empty.';

-- Lists.

-- What a story's heat gains by the interests that it matches.
create function gain_of(target bigint, interests tsquery[]) returns double precision
language plpgsql stable as $$
begin
    return (
        select ln(1 + 9 * count(*)) / ln(2) from search_entry, unnest(interests) interest
        where story_id = target and terms @@ interest
    );
end $$;

-- A story that matches two interests can pass hotter ones that match one, so each search goes deeper than is wanted.
create function favoured(interests tsquery[], wanted bigint, scope scope) returns bigint[]
language plpgsql stable as $$
begin
    return array(
        select id from (
            select unnest(hottest(null, wanted, scope))
            union select unnest(hottest(interest, wanted + 100, scope)) from unnest(interests) interest
        ) candidates (id)
        order by heat_by(id, scope.moment) + gain_of(id, interests) desc, id limit wanted
    );
end $$;

-- Only the first of each saga, in the same order.
create function fold(ids bigint[]) returns bigint[]
language plpgsql stable as $$
begin
    return array(
        select (array_agg(id order by place))[1]
        from unnest(ids) with ordinality listed (id, place),
            lateral (select saga_id from story where story.id = listed.id offset 0) own
        group by saga_id, case when saga_id is null then id end order by min(place)
    );
end $$;

create function gistline_api.find_stories(
    query text default null, max_rows integer default 20, in_language text default null, in_section text default null,
    with_tag text default null, with_entity text default null, from_source text default null,
    since timestamptz default null, until timestamptz default null, folded boolean default false,
    exact boolean default false, moment timestamptz default null, interests text[] default null
) returns setof gistline_api.stories
language plpgsql stable security definer set search_path = gistline, pg_temp set jit = off as $$
declare
    scope constant scope :=
        scope_of(in_language, query is not null, in_section, with_tag, with_entity, from_source, since, until, moment);
    wanted constant integer := coalesce(max_rows, 2147483647);
    depth bigint := case when folded then wanted * 3::bigint else wanted end;
    favourites tsquery[];
    ids bigint[];
    exhausted boolean;
    shown gistline_api.stories;
begin
    perform refuse_future(moment);
    if cardinality(interests) > 50 then
        raise 'Give at most 50 interests.';
    elsif cardinality(interests) > 0 and query is not null then
        raise 'Give a query or interests, not both.';
    elsif cardinality(interests) > 0 then
        select array_agg(distinct asked) into favourites
        from unnest(interests) interest, at_level(query_clauses(query_words(interest)), 2) asked where asked is not null;
    end if;

    loop
        ids := case
            when query is not null then searched(query, exact, depth, scope)
            when favourites is not null then favoured(favourites, depth, scope)
            else hottest(null, depth, scope)
        end;
        exhausted := cardinality(ids) < depth;
        if moment is not null then
            ids := array(select id from unnest(ids) id where matched_by_then(id, query, scope));
        end if;
        if folded then
            ids := fold(ids);
        end if;
        exit when exhausted or cardinality(ids) >= wanted;
        depth := depth * 4;
    end loop;

    for shown in
        select s.* from unnest(ids[:wanted]) with ordinality listed (id, place), gistline_api.story_at(listed.id, moment) s
        order by place
    loop
        if favourites is not null then
            shown.heat := shown.heat + gain_of(shown.id, favourites);
            shown.score := score_of(shown.heat, coalesce(moment, now()));
        end if;
        return next shown;
    end loop;
end $$;

create or replace function gistline_api.search(query text, max_rows integer default 20, in_language text default null)
returns setof gistline_api.stories
language sql stable as 'select * from gistline_api.find_stories(coalesce(query, ''''), max_rows, in_language)';

create or replace function gistline_api.trending_at(moment timestamptz, max_rows integer default 20, in_language text default null)
returns setof gistline_api.stories
language sql stable
as 'select * from gistline_api.find_stories(null, max_rows, in_language, moment => moment) where moment is not null';

create or replace function gistline_api.trending_for(interests text[], max_rows integer default 20, in_language text default null)
returns setof gistline_api.stories
language sql stable as 'select * from gistline_api.find_stories(null, max_rows, in_language, interests => interests)';

comment on function gistline_api.find_stories is
    'The top stories that pass every filter that is given, or those that a query finds among them. Name the arguments.';
comment on function gistline_api.trending_at is 'The top stories as they stood at a moment; see story_at.';
comment on function gistline_api.search is 'The stories that a query finds, by relevance and then by score.';

-- The change feed.

create index on change (story_id, position);
create index on change (position) where kind = 'removed';

-- A change passes if its story does now, or the story that it was merged into. Of a removed story nothing is known any
-- more, so its removal always passes. A reader who is far behind is served from the stories, if they are few.
create function gistline_api.find_changes(
    after bigint default 0, max_rows integer default 200, in_language text default null, in_section text default null,
    with_tag text default null, with_entity text default null, from_source text default null,
    since timestamptz default null, until timestamptz default null, query text default null
) returns setof gistline_api.detailed_changes
language plpgsql stable security definer
set search_path = gistline, pg_temp set plan_cache_mode = force_custom_plan set jit = off as $$
declare
    few constant integer := 1000;
    scope constant scope := scope_of(in_language, true, in_section, with_tag, with_entity, from_source, since, until);
    words constant tsquery :=
        case when query is not null then coalesce(at_level(query_clauses(query_words(query)), 3), 'nothing') end;
    asked constant tsquery := within(words, scope);
    ids bigint[];
begin
    if asked is null and in_language is null and since is null and until is null then
        return query select * from gistline_api.detailed_changes where position > after order by position limit max_rows;
        return;
    end if;
    if (select max(position) from change) > after::numeric + few then
        ids := hottest(words, few, scope);
    end if;
    if cardinality(ids) < few then
        ids := ids || array(select old_id from redirect where story_id = any(ids));
        return query
        select * from gistline_api.detailed_changes
        where position = any(array(
            select position from unnest(ids) id,
                lateral (select position from change where story_id = id and position > after offset 0) own
            union all
            (select position from change where kind = 'removed' and position > after order by position limit max_rows)
            order by 1 limit max_rows
        ))
        order by position;
        return;
    end if;
    return query
    select * from gistline_api.detailed_changes c
    where position > after and (kind = 'removed' or (
        select last_seen >= scope.since and first_seen <= scope.until and scope.since <= scope.until
            and (in_language is null or language = in_language)
            and (asked is null or (select terms @@ asked from search_entry where story_id = s.id))
        from gistline_api.stories s
        where id = coalesce((select story_id from redirect where old_id = c.story_id), c.story_id)
    ))
    order by position limit max_rows;
end $$;

comment on function gistline_api.find_changes is
    'The changes past a position, of the stories that now pass every filter that is given. Removals always pass.';
