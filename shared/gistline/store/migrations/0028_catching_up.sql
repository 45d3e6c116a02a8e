-- A reader who is far behind on a filtered change feed no longer has the story of every change looked up.

-- Ids among which are all those of the scope's stories that hold the words. Null if they are too many to be of use.
-- The search index gives many at little cost, but only `hottest` can keep to a time or to a language alone.
create function few_stories(words tsquery, scope scope) returns bigint[]
language plpgsql stable set enable_seqscan = off as $$
declare
    asked constant tsquery := within(words, scope);
    by_index constant boolean := asked is not null and scope.since = '-infinity' and scope.until = 'infinity';
    most constant integer := case when by_index then 10000 else 1000 end;
    ids constant bigint[] := case
        when by_index then array(select story_id from search_entry where terms @@ asked limit most)
        else hottest(words, most, scope)
    end;
begin
    return case when cardinality(ids) < most then ids || array(select old_id from redirect where story_id = any(ids)) end;
end $$;

-- A change passes if its story does now, or the story that it was merged into. Of a removed story nothing is known any
-- more, so its removal always passes.
create or replace function gistline_api.find_changes(
    after bigint default 0, max_rows integer default 200, in_language text default null, in_section text default null,
    with_tag text default null, with_entity text default null, from_source text default null,
    since timestamptz default null, until timestamptz default null, query text default null
) returns setof gistline_api.detailed_changes
language plpgsql stable security definer
set search_path = gistline, pg_temp set plan_cache_mode = force_custom_plan set jit = off as $$
declare
    scope constant scope := scope_of(in_language, true, in_section, with_tag, with_entity, from_source, since, until);
    words constant tsquery :=
        case when query is not null then coalesce(at_level(query_clauses(query_words(query)), 3), 'nothing') end;
    asked constant tsquery := within(words, scope);
    filtered constant boolean := asked is not null or num_nonnulls(in_language, since, until) > 0;
    ids bigint[];
begin
    if filtered and (select max(position) from change) > after::numeric + 1000 then
        ids := few_stories(words, scope);
    end if;
    return query
    select * from gistline_api.detailed_changes c
    where position > after and (not filtered or kind = 'removed' or (ids is null or story_id = any(ids)) and (
        select last_seen >= scope.since and first_seen <= scope.until and scope.since <= scope.until
            and (in_language is null or language = in_language)
            and (asked is null or (select terms @@ asked from search_entry where story_id = s.id))
        from gistline_api.stories s
        where id = coalesce((select story_id from redirect where old_id = c.story_id), c.story_id)
    ))
    order by position limit max_rows;
end $$;
