-- Finding stories: by words, by filters and interests, and as they stood at an earlier moment.

drop function search_ids, search_query;

-- Queries.

create function query_words(query text) returns text[]
language sql stable return spelled_words(plain_numbers(left(query, 200)));

-- What a story must hold: each clause is the terms that stand for one word, with "?" in the place of their level.
--
-- Stop words are left out, unless there are no others. A stop word of another language is met by any story in that
-- language. In Chinese, each character must be found beside one of its neighbours, so 墨西哥地震 finds 墨西哥南部地震 with
-- no need to cut it into words. An `unfinished` last word asks for its first letters; see `begun_pattern`.
create function query_clauses(words text[], unfinished boolean default false) returns text[]
language plpgsql stable as $$
begin
    return array(
        with typed as (
            select word, plain, place, unfinished and place = cardinality(words) and not is_chinese(word) as begun
            from unnest(words) with ordinality given (word, place), without_accents(word) plain where plain <> ''
        ), telling as (
            select * from typed
            where begun or is_chinese(word) and word <> '的' or ts_lexize('english_stem', plain) <> '{}'
        ), whole as (
            select * from telling where not begun and not is_chinese(word)
            union all
            select * from typed where not exists (select from telling)
        ), stems as (
            select place, language, term, count(term) over (partition by language) > 0 as asked
            from gistline_api.languages join installed_stemmer using (language), whole,
                stem_term(language, dictionary, word) term
        ), clauses (place, clause) as (
            select place, concat_ws(' | ', quote_literal('?:' || stem_of(plain)), (
                select string_agg(quote_literal(coalesce('?:' || term, '@' || language)), ' | ') from stems
                where stems.place = whole.place and asked
            ))
            from whole
            union all
            select place, quote_literal('?:' || prefix_term(plain)) from telling where begun and length(plain) > 1
            union all
            select place + letter / 1000.0, format(
                '%L | %L',
                '?:' || substr(run, greatest(letter - 1, 1), 2),
                '?:' || substr(run, least(letter, length(run) - 1), 2)
            )
            from telling, string_to_table(plain, '的') run, generate_series(1, length(run)) letter where is_chinese(word)
        )
        select clause from clauses group by clause order by min(place), clause limit 40
    );
end $$;

-- What `search_entry.words` must be like, if the last word is unfinished.
create function begun_pattern(words text[]) returns text
language sql immutable
return case
    when is_chinese(words[cardinality(words)]) then '%'
    else '% ' || without_accents(words[cardinality(words)]) || '%'
end;

-- Asks for every clause, at this level or a nearer one. Null if there is no clause.
create function at_level(clauses text[], deepest integer) returns tsquery
language plpgsql immutable as $$
begin
    return (
        select string_agg(
            format(
                '(%s)',
                (select string_agg(replace(clause, '?', level::text), ' | ') from generate_series(1, deepest) level)
            ),
            ' & '
        )
        from unnest(clauses) clause
    )::tsquery;
end $$;

-- Scopes: which stories a list may hold.

create type scope as (
    language text,
    facets tsquery,
    since timestamptz,  -- reported at or after this
    until timestamptz,  -- begun at or before this
    moment timestamptz,  -- ranked by the articles published up to this
    routine boolean,  -- whether routine stories count
    -- The heats of the stories that ended between since and until: from the lowest, to just over the highest.
    lowest double precision,
    highest double precision
);

-- A story's heat is within 20 of that of its last article alone (a million articles), which bounds the two scans.
create function scope_of(
    in_language text, routine boolean, in_section text default null, with_tag text default null,
    with_entity text default null, from_source text default null, since timestamptz default null,
    until timestamptz default null, moment timestamptz default null
) returns scope
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
declare
    made scope := row(
        in_language, null, coalesce(since, '-infinity'), least(until - interval '1 microsecond', moment, 'infinity'),
        coalesce(moment, 'infinity'), routine, '-infinity', 'infinity'
    );
begin
    if coalesce(in_section, with_tag, with_entity, from_source) is not null then
        select string_agg(quote_literal(facet_term(facet, value)), ' & ') into made.facets
        from unnest('{section,tag,entity,source}'::text[], array[in_section, with_tag, with_entity, from_source])
            given (facet, value);
    end if;
    if made.since > '-infinity' then
        select coalesce(min(heat), 'infinity') into made.lowest from story
        where heat >= half_lives(made.since) - 20 and last_seen >= made.since;
    end if;
    if made.until < 'infinity' then
        select coalesce(max(heat) + 1e-6, '-infinity') into made.highest from story
        where heat <= half_lives(made.until) + 20 and last_seen <= made.until;
    end if;
    return made;
end $$;

-- Null if neither the query nor the scope's facets ask for anything: the table of stories serves a language alone.
create function within(query tsquery, scope scope) returns tsquery
language plpgsql immutable as $$
declare
    asked constant tsquery := coalesce(query && scope.facets, query, scope.facets);
begin
    return coalesce(asked && quote_literal('@' || regexp_replace(scope.language, '[^a-z]', '_', 'g'))::tsquery, asked);
end $$;

create function heat_by(target bigint, moment timestamptz) returns double precision
language plpgsql stable as $$
begin
    return (select case when last_seen > moment then heat_at(id, moment) else heat end from story where id = target);
end $$;

-- The hottest stories.

-- The hottest of the stories that had ended within the scope's time and that match. It goes down through ever longer
-- spans of heat until it has enough, since an inverted index cannot give its matches best first.
create function ended_matches(query tsquery, wanted bigint, scope scope, pattern text) returns bigint[]
language plpgsql stable set enable_seqscan = off set plan_cache_mode = force_generic_plan as $$
declare
    found bigint[] := '{}';
    ceiling double precision := scope.highest;
    hottest double precision;
    width integer;
    span tsquery;
    cap bigint;
    seen integer;
    best bigint[];
begin
    foreach width in array array[1, 1, 8, 8, 8, 64, 64, 0, 64, 512, 512, 512, null] loop
        exit when cardinality(found) >= wanted;
        select max(heat) into hottest from search_entry where heat < ceiling;
        exit when hottest is null or hottest < scope.lowest;
        -- At width 0, the last month or two had too few. Such a query is most often rare, and quicker with no span.
        cap := case when width = 0 then wanted * 10 end;
        span := case when width > 0 then quote_literal(span_term(hottest, width))::tsquery else query end;
        -- As two conditions, the index skips all that lies outside the span; as one query, it would not.
        with hits as materialized (
            select story_id, heat, pattern = '%' or words like pattern as fits from search_entry
            where terms @@ span and terms @@ query limit cap
        )
        select (select count(*) from hits), array(
            select story_id
            from (
                select story_id from hits where heat < ceiling and heat >= scope.lowest and fits
                order by heat desc, story_id offset 0
            ) sorted
            where (
                select last_seen between scope.since and scope.until and (scope.routine or not routine)
                from gistline_api.stories where id = story_id
            )
            limit wanted - cardinality(found)
        )
        into seen, best;
        continue when seen = cap;
        found := found || best;
        exit when width = 0;
        ceiling := floor(hottest / width) * width;
    end loop;
    return found;
end $$;

create function ended_stories(wanted bigint, scope scope) returns bigint[]
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
begin
    return array(
        select id from gistline_api.stories
        where heat >= scope.lowest and heat < scope.highest and last_seen between scope.since and scope.until
            and (scope.routine or not routine) and (scope.language is null or language = scope.language)
        order by heat desc, id limit wanted
    );
end $$;

-- Those that had begun by the end of the scope's time, and went on after it.
create function growing_stories(query tsquery, scope scope, pattern text) returns bigint[]
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
begin
    return array(
        select id from gistline_api.stories
        where first_seen < last_seen and tstzrange(first_seen, last_seen) @> scope.until and scope.since <= scope.until
            and (scope.routine or not routine) and (scope.language is null or language = scope.language)
            and (query is null or (select terms @@ query and words like pattern from search_entry where story_id = id))
    );
end $$;

-- The hottest stories of the scope that match the query, if there is one, and whose words are like the pattern.
create function hottest(query tsquery, wanted bigint, scope scope, pattern text default '%') returns bigint[]
language plpgsql stable as $$
declare
    asked constant tsquery := within(query, scope);
    found bigint[] := case
        when asked is null then ended_stories(wanted, scope) else ended_matches(asked, wanted, scope, pattern)
    end;
begin
    if scope.until < 'infinity' then
        found := found || growing_stories(asked, scope, pattern);
    end if;
    return array(
        select id from unnest(found) id, heat_by(id, scope.moment) heat where heat is not null
        order by heat desc, id limit wanted
    );
end $$;

-- Search.

-- The stories that hold every clause: by the nearest level that has them all, and then by heat.
create function holding(clauses text[], wanted bigint, scope scope, pattern text default '%') returns bigint[]
language plpgsql stable as $$
declare
    first_level constant tsquery := at_level(clauses, 1);
    second_level constant tsquery := at_level(clauses, 2);
    found bigint[];
    nearer bigint[];
begin
    if clauses = '{}' then
        return '{}';
    end if;
    found := hottest(at_level(clauses, 3), wanted, scope, pattern);
    if cardinality(found) >= wanted then  -- else they are all here
        nearer := hottest(first_level, wanted, scope, pattern);
        if cardinality(nearer) < wanted then
            nearer := nearer || hottest(second_level, wanted, scope, pattern);
        end if;
        found := nearer || found;
    end if;
    return array(
        select id from unnest(found) with ordinality listed (id, place) group by id
        order by
            (
                select case when terms @@ first_level then 1 when terms @@ second_level then 2 else 3 end
                from search_entry where story_id = id
            ),
            min(place)
        limit wanted
    );
end $$;

-- For clauses that no story holds together. The candidates are the stories that lack one of them; if there are none,
-- those that hold any two; else those that hold any one. Rarer clauses and nearer levels count for more.
create function nearest(all_clauses text[], scope scope) returns bigint[]
language plpgsql stable as $$
declare
    clauses constant text[] := array(select regexp_replace(unnest(all_clauses), ' \| ''@\w+''', '', 'g'));
    -- The queries below grow with the square of this.
    some_clauses constant text[] :=
        array(select clauses[generate_series(1, cardinality(clauses), 1 + cardinality(clauses) / 13)]);
    size constant integer := cardinality(some_clauses);
    found bigint[] := '{}';
begin
    if size > 2 then
        select hottest(
            string_agg(at_level(some_clauses[:n - 1] || some_clauses[n + 1:], 3)::text, ' | ')::tsquery, 100, scope
        )
        into found from generate_series(1, size) n;
    end if;
    if size > 3 and found = '{}' then
        select hottest(
            string_agg(
                at_level(array[some_clauses[n], array_to_string(some_clauses[n + 1:], ' | ')], 3)::text, ' | '
            )::tsquery,
            100, scope
        )
        into found from generate_series(1, size - 1) n;
    end if;
    if size > 1 and found = '{}' then
        found := array(
            select distinct unnest(hottest(at_level(array[clause], 3), 100 / size, scope))
            from unnest(some_clauses) clause
        );
    end if;
    return array(
        with asked as materialized (
            select clause, at_level(array[clause], 1) as first, at_level(array[clause], 2) as second,
                at_level(array[clause], 3) as third
            from unnest(clauses) clause
        ), held as (
            select id, case when terms @@ first then 1 when terms @@ second then 0.8 else 0.5 end as nearness,
                count(*) over (partition by clause) as holders
            from unnest(found) id,
                -- strip() unpacks a long entry once, and not again for each clause.
                lateral (select strip(terms) as terms from search_entry where story_id = id offset 0) entry,
                lateral (select * from asked where terms @@ third offset 0) matched
        ), scored as (
            select id, round(sum(nearness * (2 + ln(cardinality(found)::float8 / holders)))::numeric, 6) as fit
            from held group by id
        )
        select id from scored where fit >= 0.5 * (select max(fit) from scored)
        order by fit desc, heat_by(id, scope.moment) desc, id
    );
end $$;

-- Whole words first, then the last one as unfinished, and only if neither finds anything the nearest stories.
create function searched(query text, exact boolean, wanted bigint, scope scope) returns bigint[]
language plpgsql stable as $$
declare
    words constant text[] := query_words(query);
    clauses constant text[] := query_clauses(words);
    found bigint[] := holding(clauses, wanted, scope);
begin
    if not exact and cardinality(found) < wanted and begun_pattern(words) <> '%' then
        found := found || array(
            select id from unnest(holding(query_clauses(words, true), wanted, scope, begun_pattern(words))) id
            where id <> all(found)
        );
    end if;
    if not exact and found = '{}' then
        found := nearest(clauses, scope);
    end if;
    return found[:least(wanted, cardinality(found))];
end $$;

create or replace function gistline_api.suggest(prefix text, max_rows integer default 8, in_language text default null)
returns table (suggestion text, story_id bigint)
language plpgsql stable security definer set search_path = gistline, pg_temp set jit = off as $$
declare
    words constant text[] := query_words(prefix);
    typed constant text := array_to_string(search_words(left(prefix, 200)), ' ');
    begun constant tsquery := at_level(query_clauses(words, unfinished => true), 1);
    ids constant bigint[] :=
        case
            when begun is not null then hottest(begun, max_rows * 2, scope_of(in_language, true), begun_pattern(words))
        end;
begin
    return query
    with hits as (
        select r.story_id as id, r.summary, r.keywords, place
        from unnest(ids) with ordinality found (id, place) join result r on r.story_id = found.id
    ), completions as (
        select (array_agg(keyword order by place))[1] as phrase, count(*) as stories, min(place + rank) as place
        from hits, unnest(keywords) with ordinality listed (keyword, rank),
            array_to_string(search_words(keyword), ' ') folded
        where starts_with(folded, typed) and folded <> typed
        group by folded order by 2 desc, 3, 1 limit max_rows / 2
    ), summaries as (
        select distinct on (summary) summary, id, place from hits order by summary, place
    )
    select phrase, id from (
        select phrase, null::bigint as id, stories, place from completions
        union all
        -- Those that show what was typed come before those found by a keyword.
        select summary, id, sign(strpos(array_to_string(search_words(summary), ' '), typed)) - 1, place from summaries
    ) both_kinds
    order by stories desc, place, phrase limit max_rows;
end $$;

create or replace function gistline_api.related_searches(
    query text, max_rows integer default 8, in_language text default null
)
returns table (suggestion text, stories bigint)
language plpgsql stable security definer set search_path = gistline, pg_temp set jit = off as $$
declare
    words constant text[] := search_words(left(query, 200));
    stems constant text[] := array(select stem_of(word) from unnest(words) word);
    asked constant tsquery := at_level(query_clauses(query_words(query)), 2);
    ids constant bigint[] := case when asked is not null then hottest(asked, 30, scope_of(in_language, true)) end;
begin
    return query
    select (array_agg(keyword order by place))[1], count(distinct found.id)
    from unnest(ids) with ordinality found (id, place)
        join result r on r.story_id = found.id,
        unnest(r.keywords[:10]) with ordinality listed (keyword, rank),
        search_words(keyword) folded
    where exists (
        select from unnest(folded) word
        where stem_of(word) <> all(stems) and not (is_chinese(word) and strpos(array_to_string(words, ' '), word) > 0)
    )
    group by folded order by 2 desc, min(place + rank), 1 limit max_rows;
end $$;

-- Looking back: all of a story's words and counts come from the articles published by then.

-- A minute's grace allows for the caller's clock.
create function refuse_future(moment timestamptz) returns void
language plpgsql stable as $$
begin
    if moment > statement_timestamp() + interval '1 minute' then
        raise 'That time is in the future. Give an earlier one.' using errcode = 'invalid_parameter_value';
    end if;
end $$;

-- Today's words stay if an article of the time has them, or an editor wrote them knowing no later one. Else the
-- headline is one of the latest titles, and the summary is the latest earlier one, a whole title that fits, or a
-- keyword. Null if there was no article yet.
create function result_at(target bigint, moment timestamptz) returns result
language plpgsql stable set enable_seqscan = off as $$
declare
    known constant bigint[] := array(
        select key from membership join article on key = article_key
        where story_id = target and counted_at <= moment and published_at <= moment and not retracted
        order by reprint_of is not null, published_at desc, key
    );
    said constant text := (
        select lower(string_agg(title || ' ' || left(text, 2000), ' ')) from article
        where key = any(known[:12] || known[cardinality(known) - 3:])
    );
    edited constant text[] := array(
        select held.kind from story_edit held join edit using (id) where held.story_id = target
        group by held.kind having bool_and(made_at <= moment or articles <@ known)
    );
    shown result;
    telling bigint[];
begin
    if known = '{}' then
        return null;
    end if;
    select * into shown from result where story_id = target;
    shown.keywords := array(select word from unnest(shown.keywords) word where strpos(said, lower(word)) > 0);
    shown.tags := array(
        select tag from unnest(shown.tags) tag
        where exists (select from article where key = any(known) and tag = any(tags))
    );
    shown.entities := to_jsonb(array(
        select entity || jsonb_build_object('name', spelled[1], 'aliases', spelled[2:])
        from jsonb_array_elements(shown.entities) entity, lateral (
            select array_agg(spelling) as spelled from spellings(jsonb_build_array(entity))
            where strpos(said, lower(spelling)) > 0
        ) kept
        where spelled is not null
    ));

    -- Of the latest articles, those whose titles have the most keywords come first.
    telling := array(
        select key from unnest(known[:8]) with ordinality latest (key, place) join article using (key)
        order by
            (select count(*) from unnest(shown.keywords) word where strpos(lower(title), lower(word)) > 0) desc,
            place
    );
    if not shown.headline_articles && known and 'headline' <> all(edited) then
        select headline, articles into shown.headline, shown.headline_articles from interim_headline(telling);
    end if;
    if not shown.summary_articles && known and 'summary' <> all(edited) then
        shown.confidence := null;
        shown.summary := coalesce(
            (
                select summary from summary_history where story_id = target and articles && known
                order by version desc limit 1
            ),
            (select shown.headline where cut_to_fit(shown.headline) = shown.headline),
            (
                select title from unnest(telling[:3]) with ordinality best (key, place) join article using (key)
                where title <> '' and cut_to_fit(title) = title order by place limit 1
            ),
            (
                select word from unnest(shown.keywords) with ordinality listed (word, place)
                where cut_to_fit(word) = word
                order by strpos(shown.headline, word) = 0, place limit 1
            ),
            cut_to_fit(shown.headline)
        );
    end if;
    return shown;
end $$;

-- The stories of one saga share one count of it.
create function gistline_api.stories_at(ids bigint[], moment timestamptz) returns setof gistline_api.stories
language plpgsql stable security definer rows 20 set search_path = gistline, pg_temp set jit = off as $$
declare
    story bigint;
    shown gistline_api.stories;
    earlier result;
    begun jsonb := '{}';  -- by saga, how many of its stories had begun
begin
    perform refuse_future(moment);
    foreach story in array ids loop
        select * into shown from gistline_api.stories where id = story and first_seen <= coalesce(moment, 'infinity');
        continue when not found;
        if shown.last_seen > moment then
            earlier := result_at(story, moment);
            continue when earlier.summary is null;
            select earlier.summary, earlier.headline, earlier.keywords, earlier.tags, earlier.entities,
                case when earlier.confidence is not null then shown.confidence end,
                heat_at(story, moment), count(distinct outlet), count(*), max(published_at)
            into shown.summary, shown.headline, shown.keywords, shown.tags, shown.entities, shown.confidence,
                shown.heat, shown.source_count, shown.article_count, shown.last_seen
            from membership join article on key = article_key
            where story_id = story and counted_at <= moment and published_at <= moment and not retracted;
        end if;
        if moment is not null then
            shown.score := score_of(shown.heat, moment);
            shown.trend := trend_of(story, shown.first_seen, moment);
            if not begun ? shown.saga_id::text then
                select begun || jsonb_build_object(shown.saga_id::text, count(*)) into begun
                from gistline_api.stories other where other.saga_id = shown.saga_id and other.first_seen <= moment;
            end if;
            shown.more_stories := coalesce((begun ->> shown.saga_id::text)::integer - 1, 0);
            shown.saga_id := case when shown.more_stories > 0 then shown.saga_id end;
        end if;
        return next shown;
    end loop;
end $$;

create function gistline_api.story_at(story bigint, moment timestamptz) returns setof gistline_api.stories
language sql stable rows 1 as 'select * from gistline_api.stories_at(array[story], moment)';

comment on function gistline_api.stories_at is 'Several stories at once, in the order given; see story_at.';
comment on function gistline_api.story_at is
    'A story by the articles published up to a moment, or as it is now if that is null. No row if it had not begun.';

-- The index knows a story as it is today. This drops one that matches only by what was published later.
create function matched_by_then(target bigint, query text, scope scope) returns boolean
language plpgsql stable as $$
declare
    earlier result;
    said_then text;
    said_now text;
begin
    if (query is null and scope.facets is null) or (select last_seen <= scope.moment from story where id = target) then
        return true;
    end if;
    earlier := result_at(target, scope.moment);
    if scope.facets is not null and not array_to_tsvector(story_facets(earlier, scope.moment)) @@ scope.facets then
        return false;
    elsif query is null then
        return true;
    end if;
    select plain_numbers(string_agg(passage, ' ' order by level)) into said_then
    from story_passages(earlier, scope.moment);
    select plain_numbers(string_agg(passage, ' ' order by level)) into said_now
    from result, story_passages(result) where story_id = target;
    return not exists (
        select from regexp_split_to_table(plain_numbers(left(query, 200)), '\s+') word
        where case when has_words(said_then, word) then false else has_words(said_now, word) end
    );
end $$;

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
        from unnest(interests) interest, at_level(query_clauses(query_words(interest)), 2) asked
        where asked is not null;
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
        select s.*
        from unnest(ids[:wanted]) with ordinality listed (id, place), gistline_api.story_at(listed.id, moment) s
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

create or replace function gistline_api.trending_at(
    moment timestamptz, max_rows integer default 20, in_language text default null
)
returns setof gistline_api.stories
language sql stable
as 'select * from gistline_api.find_stories(null, max_rows, in_language, moment => moment) where moment is not null';

create or replace function gistline_api.trending_for(
    interests text[], max_rows integer default 20, in_language text default null
)
returns setof gistline_api.stories
language sql stable as 'select * from gistline_api.find_stories(null, max_rows, in_language, interests => interests)';

comment on function gistline_api.find_stories is
    'The top stories that pass every filter that is given, or those that a query finds among them. Name the arguments.';
comment on function gistline_api.search is 'The stories that a query finds, by relevance and then by score.';
comment on function gistline_api.trending_at is 'The top stories as they stood at a moment; see story_at.';

-- The filtered change feed.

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
    return case
        when cardinality(ids) < most then ids || array(select old_id from redirect where story_id = any(ids))
    end;
end $$;

-- A change passes if its story does now, or the story that it was merged into. Of a removed story nothing is known any
-- more, so its removal always passes.
create function gistline_api.find_changes(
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

comment on function gistline_api.find_changes is
    'The changes past a position, of the stories that now pass every filter that is given. Removals always pass.';
