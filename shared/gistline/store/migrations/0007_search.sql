-- Search over each story's summary, keywords and one headline, on stock Postgres and in any locale.
--
-- An inverted index cannot give its matches best first, and a common word has more of them as the archive grows. So
-- each story is also indexed under the spans of heat that it lies in (half a day, 4, 32 and 256 days long), and a
-- search goes down through ever longer spans until it has enough.

create table search_entry (
    story_id bigint primary key references result on delete cascade,
    heat double precision not null,  -- as of the result
    words text not null,  -- of the summary and keywords, each after a space
    terms tsvector not null
);
create index on search_entry (heat);
-- Every search reads the whole pending list, so keep it short.
create index on search_entry using gin (terms) with (gin_pending_list_limit = 128);

-- Words and runs of Chinese characters: in lower case, Simplified, and without accents, "'s" or the dots of "U.S.".
create function search_words(phrase text) returns text[]
language plpgsql stable strict as $$
declare
    folded text collate "C" := phrase;
begin
    if octet_length(folded) > length(folded) then
        select string_agg(coalesce((select simplified from simplified_form where traditional = letter), letter), '')
        into folded
        from string_to_table(normalize(folded, nfkd), null) letter;
    end if;
    folded := regexp_replace(lower(folded), '[''’]s\M|[''’\u0300-\u036f]', '', 'g');
    folded := regexp_replace(folded, '\m([a-z])\.', '\1', 'g');
    return array(
        select left(word[1], 100) from regexp_matches(folded, '[a-z0-9\u00df-\u1fff]+|[\u3041-\u9fff]+', 'g') word
    );
end $$;

create function is_chinese(word text) returns boolean
language sql immutable return ascii(word) > 12352;

create function stem_of(word text) returns text
language sql immutable return coalesce((ts_lexize('english_stem', word))[1], word);

create function prefix_term(word text) returns text
language sql immutable return '^' || left(word, case when length(word) < 4 then 2 else 4 end);

create function span_term(heat double precision, width integer) returns text
language sql immutable return '#' || width::text || '/' || floor(heat / width)::bigint::text;

-- Chinese has no spaces, so its terms are pairs of neighbouring characters and, outside the headline, single ones.
create function index_result() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp as $$
declare
    own constant text[] := search_words(new.summary || ' ' || array_to_string(new.keywords, ' '));
    every_word constant text[] :=
        own || search_words((select left(title, 120) from article where key = new.summary_articles[1]));
begin
    insert into search_entry (story_id, heat, words, terms)
    select id, heat, ' ' || array_to_string(own, ' '), array_to_tsvector(
        array['@' || language, span_term(heat, 1), span_term(heat, 8), span_term(heat, 64), span_term(heat, 512)]
        || array(
            select stem_of(word) from unnest(every_word) word where not is_chinese(word)
            union all
            select unnest(array[prefix_term(left(word, 2)), prefix_term(word)]) from unnest(own) word
            where not is_chinese(word)
            union all
            select substr(word, generate_series(1, length(word) - 1), 2) from unnest(every_word) word
            where is_chinese(word)
            union all
            select string_to_table(word, null) from unnest(own) word where is_chinese(word)
        )
    )
    from story where id = new.story_id
    on conflict (story_id) do update set heat = excluded.heat, words = excluded.words, terms = excluded.terms;
    return null;
end $$;

create trigger index_result after insert or update on result for each row execute function index_result();

-- Asks for every word but stop words, unless there are no others. In Chinese, each character must be found beside one
-- of its neighbours: 墨西哥地震 finds 墨西哥南部地震 with no need to cut it into words. Null if there is no word.
create function search_query(words text[]) returns tsquery
language plpgsql stable as $$
begin
    return coalesce(
        (
            select string_agg(clause, ' & ') from (
                select quote_literal(stem_of(word)) from unnest(words) word
                where not is_chinese(word) and ts_lexize('english_stem', word) <> '{}'
                union all
                select format(
                    '(%L | %L)', substr(run, greatest(place - 1, 1), 2), substr(run, least(place, length(run) - 1), 2)
                )
                from unnest(words) word, string_to_table(word, '的') run, generate_series(1, length(run)) place
                where is_chinese(word)
            ) clauses (clause)
        ),
        (select string_agg(quote_literal(word), ' & ') from unnest(words) word)
    )::tsquery;
end $$;

-- The hottest stories that match, and whose words are like the pattern.
create function search_ids(query tsquery, wanted integer, in_language text, pattern text default '%') returns bigint[]
language plpgsql stable set enable_seqscan = off set plan_cache_mode = force_generic_plan set jit = off as $$
declare
    found bigint[] := '{}';
    ceiling double precision := 'infinity';
    hottest double precision;
    width integer;
    span tsquery;
    cap bigint;
    seen integer;
    best bigint[];
begin
    if query is null or in_language !~ '^[a-z]+$' then
        return found;
    elsif in_language is not null then
        query := query && quote_literal('@' || in_language)::tsquery;
    end if;
    foreach width in array array[1, 1, 8, 8, 8, 64, 64, 0, 64, 512, 512, 512, null] loop
        exit when cardinality(found) >= wanted;
        select max(heat) into hottest from search_entry where heat < ceiling;
        exit when hottest is null;
        -- At width 0, the last month or two had too few. Such a query is most often rare, and quicker with no span.
        cap := case when width = 0 then wanted * 10::bigint end;
        span := case when width > 0 then quote_literal(span_term(hottest, width))::tsquery else query end;
        -- As two conditions, the index skips all that lies outside the span; as one query, it would not.
        with hits as materialized (
            select story_id, heat, words like pattern as fits from search_entry
            where terms @@ span and terms @@ query limit cap
        )
        select (select count(*) from hits), array(
            select story_id from hits where heat < ceiling and fits
            order by heat desc, story_id limit wanted - cardinality(found)
        )
        into seen, best;
        continue when seen = cap;
        found := found || best;
        exit when width = 0;
        ceiling := floor(hottest / width) * width;
    end loop;
    return found;
end $$;

create function gistline_api.search(query text, max_rows integer default 20, in_language text default null)
returns setof gistline_api.stories
language plpgsql stable security definer set search_path = gistline, pg_temp as $$
declare
    ids constant bigint[] := search_ids(search_query(search_words(left(query, 200))), max_rows, in_language);
begin
    return query select * from gistline_api.stories where id = any(ids) order by heat desc, id;
end $$;

create function gistline_api.suggest(prefix text, max_rows integer default 8, in_language text default null)
returns table (suggestion text, story_id bigint)
language plpgsql stable security definer set search_path = gistline, pg_temp as $$
declare
    words constant text[] := search_words(left(prefix, 200));
    typed constant text := array_to_string(words, ' ');
    unfinished constant text := words[cardinality(words)];
    finished constant tsquery := search_query(words[:cardinality(words) - 1]);
    begun constant tsquery := case when length(unfinished) > 1 then quote_literal(prefix_term(unfinished))::tsquery end;
    ids constant bigint[] := case
        when is_chinese(unfinished) then search_ids(search_query(words), max_rows * 2, in_language)
        else search_ids(
            coalesce(finished && begun, finished, begun), max_rows * 2, in_language, '% ' || unfinished || '%'
        )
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

create function gistline_api.related_searches(query text, max_rows integer default 8, in_language text default null)
returns table (suggestion text, stories bigint)
language plpgsql stable security definer set search_path = gistline, pg_temp as $$
declare
    words constant text[] := search_words(left(query, 200));
    stems constant text[] := array(select stem_of(word) from unnest(words) word);
    ids constant bigint[] := search_ids(search_query(words), 30, in_language);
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

create function gistline_api.trending_for(interests text[], max_rows integer default 20, in_language text default null)
returns setof gistline_api.stories
language plpgsql stable security definer
set search_path = gistline, pg_temp set plan_cache_mode = force_custom_plan as $$
declare
    queries constant tsquery[] :=
        array(select distinct search_query(search_words(left(x, 200))) from unnest(interests) x);
    ids bigint[];
begin
    if cardinality(interests) > 50 then
        raise 'trending_for takes at most 50 interests';
    end if;
    -- A story that matches two interests can pass hotter ones that match one, so each search goes deeper than max_rows.
    ids := array(
        (
            select id from gistline_api.stories where in_language is null or language = in_language
            order by heat desc, id limit max_rows
        )
        union select unnest(search_ids(query, max_rows + 100, in_language)) from unnest(queries) query
    );
    return query
    with best as (
        select story_id as id,
            ln(1 + 9 * (select count(*) from unnest(queries) query where terms @@ query)) / ln(2) as gain
        from search_entry where story_id = any(ids)
    )
    select
        s.id, s.language, s.summary, s.keywords, score_of(s.heat + gain, now()), s.heat + gain, s.trend, s.source_count,
        s.article_count, s.first_seen, s.last_seen, s.version, s.updated_at, s.up_to_date
    from best join gistline_api.stories s using (id)
    order by s.heat + gain desc, id limit max_rows;
end $$;

comment on function gistline_api.search is 'The stories that hold every word of the query, best score first.';
comment on function gistline_api.suggest is 'Keywords that complete a prefix, then summaries with their story''s id.';
comment on function gistline_api.related_searches is 'Other keywords of the top 30 stories that a query finds.';
comment on function gistline_api.trending_for is
    'The top stories, each score times 1 + 9 for every interest it matches.';
