-- Search over all that a story's articles lead with, and the terms that filters find it by.
--
-- A word is indexed once for a story, under the nearest of three levels that has it:
--   1. the summary, the headline, the keywords and the first three entities;
--   2. the other titles, the events and the other entities;
--   3. the leads.
-- So "2:ferri" is in the same index as "section=sport", "@en" and the spans of heat, and one scan serves them all.

drop function search_ids, search_query, plain_query, or_stems, searched_headline;

-- Indexing.

-- 80,000 is 80000.
create function plain_numbers(passage text) returns text
language sql immutable
return regexp_replace(passage, '([0-9])(?:[,.\u00a0\u202f](?=[0-9]{3}(?:[^0-9]|$))| (?=000))', '\1', 'g');

-- Each word once. "Covid-19" is also "covid19", and the reverse; 8万 is also 80000.
create function indexed_words(passage text) returns setof text
language plpgsql stable as $$
begin
    return query
    with tokens as (
        select distinct token
        from string_to_table(translate(plain_numbers(passage), e'\n’“”', ' ''""'), ' ') token
    ), forms as (
        select token from tokens
        union all
        select replace(token, '-', '') from tokens where token like '%_-_%'
        union all
        select (regexp_matches(token, '(?:^|[^0-9.])([0-9]+)[万萬]', 'g'))[1] || '0000' from tokens
        where token like '%万%' or token like '%萬%'
    ), words as (
        -- Plain ASCII is folded much faster, so it goes apart.
        select distinct unnest(spelled_words(joined)) as word
        from (select string_agg(token, ' ') from forms group by octet_length(token) = length(token)) parts (joined)
    )
    select word from words
    union all
    select unnest(regexp_match(word, '^([a-z]{3,})([0-9]+)$')) from words where ascii(right(word, 1)) between 48 and 57;
end $$;

-- A filter's value matches in any case, accent or script, but only whole.
create function facet_term(facet text, value text) returns text
language sql stable
return facet || '=' || coalesce(nullif(left(array_to_string(search_words(left(value, 200)), ' '), 200), ''), md5(value));

create function spellings(entities jsonb) returns table (place bigint, spelling text)
language sql immutable begin atomic
    select place, jsonb_array_elements_text(jsonb_build_array(entity -> 'name') || coalesce(entity -> 'aliases', '[]'))
    from jsonb_array_elements(entities) with ordinality listed (entity, place);
end;

-- A story of an earlier release has no entities until it is made again, so its keywords stand in for them.
create function story_facets(shown result, moment timestamptz default 'infinity') returns text[]
language plpgsql stable as $$
begin
    return array(
        select facet_term(facet, value) from (
            select 'section', coalesce(shown.section, 'other')
            union select 'tag', unnest(shown.tags)
            union select 'entity', spelling from spellings(shown.entities)
            union select 'entity', unnest(shown.keywords) where shown.section is null
            union select 'source', unnest(array[source, nullif(outlet, identity)])
            from membership join article on key = article_key
            where story_id = shown.story_id and not retracted and counted_at <= moment
        ) facets (facet, value)
        where value <> ''
    );
end $$;

-- A story is indexed whole whenever its result is written, so a very large one gives only its first and latest articles.
create function story_passages(shown result, moment timestamptz default 'infinity')
returns table (level integer, passage text)
language plpgsql stable as $$
begin
    return query
    with members as (
        select key, title, reprint_of,
            least(4 * row_number() over (order by counted_at, key), row_number() over (order by counted_at desc, key desc))
                as distance
        from membership join article on key = article_key
        where story_id = shown.story_id and not retracted and counted_at <= moment
    ), parts (depth, part) as (
        select 1, concat_ws(' ', shown.summary, left(shown.headline, 300), array_to_string(shown.keywords, ' '))
        union all
        select case when place <= 3 then 1 else 2 end, spelling from spellings(shown.entities)
        union all
        select 2, text from event
        where story_id = shown.story_id and (moment = 'infinity' or position in (
            select position from evidence join members on key = article_key where story_id = shown.story_id and rank = 0
        ))
        union all
        (select 2, left(title, 300) from members group by title order by min(distance) limit 500)
        union all
        select 3, (select left(text, case when language in ('zh', 'ja') then 100 else 300 end) from article a where a.key = led.key)
        from (select key from members order by reprint_of is not null, distance, key limit 40) led
    )
    select depth, string_agg(part, ' ') from parts where part <> '' group by depth;
end $$;

-- Chinese has no spaces, so its terms are pairs of neighbouring characters and, outside the leads, single ones.
-- A stemmer needs a word's accents, but a reader may type none. So a word is stemmed both with and without them.
create or replace function index_story(shown result) returns void
language plpgsql set enable_seqscan = off set jit = off as $$
declare
    own story;
    stemming regdictionary;
begin
    select * into own from story where id = shown.story_id;
    if own.language in (select language from stemmer) then
        select dictionary into stemming from installed_stemmer where language = own.language;
    end if;
    with spelled as materialized (
        select word, min(level) as level, without_accents(word) as plain, is_chinese(word) as unspaced
        from story_passages(shown), indexed_words(passage) word group by word
    ), terms (level, term) as (
        select level, stem_of(plain) from spelled
        where not unspaced and (level < 3 or ts_lexize('english_stem', plain) <> '{}')
        union all
        select level, unnest(array[prefix_term(left(plain, 2)), prefix_term(plain)]) from spelled
        where not unspaced and level < 3
        union all
        select level, stem_term(own.language, stemming, unnest(array[word, plain])) from spelled where stemming is not null
        union all
        select level, substr(plain, generate_series(1, greatest(length(plain) - 1, 1)), 2) from spelled where unspaced
        union all
        select level, string_to_table(plain, null) from spelled where unspaced and level < 3
    )
    insert into search_entry (story_id, heat, words, terms)
    select own.id, own.heat,
        (select coalesce(' ' || string_agg(plain, ' '), '') from spelled where not unspaced and level < 3),
        array_to_tsvector(
            array['@' || own.language] || array(select span_term(own.heat, unnest('{1,8,64,512}'::integer[])))
            || story_facets(shown) || array(select min(level) || ':' || term from terms where term <> '' group by term)
        )
    on conflict (story_id) do update set heat = excluded.heat, words = excluded.words, terms = excluded.terms;
end $$;

comment on column search_entry.words is 'Those of levels 1 and 2, each after a space, to check an unfinished word.';

truncate search_entry;
drop index search_entry_terms_idx;
select count(index_story(result)) from result;
-- Every search reads the whole pending list, so keep it short.
create index on search_entry using gin (terms) with (gin_pending_list_limit = 128);
analyze search_entry;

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
            select * from typed where begun or is_chinese(word) and word <> '的' or ts_lexize('english_stem', plain) <> '{}'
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
                '%L | %L', '?:' || substr(run, greatest(letter - 1, 1), 2), '?:' || substr(run, least(letter, length(run) - 1), 2)
            )
            from telling, string_to_table(plain, '的') run, generate_series(1, length(run)) letter where is_chinese(word)
        )
        select clause from clauses group by clause order by min(place), clause limit 40
    );
end $$;

-- What `search_entry.words` must be like, if the last word is unfinished.
create function begun_pattern(words text[]) returns text
language sql immutable
return case when is_chinese(words[cardinality(words)]) then '%' else '% ' || without_accents(words[cardinality(words)]) || '%' end;

-- Asks for every clause, at this level or a nearer one. Null if there is no clause.
create function at_level(clauses text[], deepest integer) returns tsquery
language plpgsql immutable as $$
begin
    return (
        select string_agg(
            format('(%s)', (select string_agg(replace(clause, '?', level::text), ' | ') from generate_series(1, deepest) level)),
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

-- Finding.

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
    found bigint[] := case when asked is null then ended_stories(wanted, scope) else ended_matches(asked, wanted, scope, pattern) end;
begin
    if scope.until < 'infinity' then
        found := found || growing_stories(asked, scope, pattern);
    end if;
    return array(
        select id from unnest(found) id, heat_by(id, scope.moment) heat where heat is not null
        order by heat desc, id limit wanted
    );
end $$;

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
        select hottest(string_agg(at_level(some_clauses[:n - 1] || some_clauses[n + 1:], 3)::text, ' | ')::tsquery, 100, scope)
        into found from generate_series(1, size) n;
    end if;
    if size > 3 and found = '{}' then
        select hottest(
            string_agg(at_level(array[some_clauses[n], array_to_string(some_clauses[n + 1:], ' | ')], 3)::text, ' | ')::tsquery,
            100, scope
        )
        into found from generate_series(1, size - 1) n;
    end if;
    if size > 1 and found = '{}' then
        found := array(
            select distinct unnest(hottest(at_level(array[clause], 3), 100 / size, scope)) from unnest(some_clauses) clause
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
        case when begun is not null then hottest(begun, max_rows * 2, scope_of(in_language, true), begun_pattern(words)) end;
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

create or replace function gistline_api.related_searches(query text, max_rows integer default 8, in_language text default null)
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
