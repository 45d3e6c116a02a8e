-- Adds invented stories numbered from %(first)s to %(last)s, going back from now at 5,000 a day, half in each language.
-- Words follow Zipf's law over 50,000, and sizes a power law up to 200 articles. A fifth of the stories are in sagas.

create temporary table if not exists vocabulary as
select rank, translate(left(md5(rank::text), 4 + mod(rank, 5)), '0123456789', 'ghilmnorst') as en,
    (search_words(chr(19968 + mod(rank, 2503)) || chr(19968 + mod(rank * 31, 2999))))[1] as zh
from generate_series(1, 50000) rank;
analyze vocabulary;

-- Skips the foreign keys and the triggers.
set local session_replication_role = replica;
select setseed(1.0 / %(first)s);

create temporary table batch as
select *, array_to_string(words[:6], gap) as summary, array_to_string(words[4:], gap) as title,
    array_to_string(words || words, gap) as sentence
from (
    select
        id, (array['en', 'zh'])[1 + mod(id, 2)] as language, (array[' ', ''])[1 + mod(id, 2)] as gap,
        array_agg(case mod(id, 2) when 0 then en else zh end) as words,
        least(200, floor((1 - random()) ^ -0.6))::integer as size, now() - id * interval '1 day' / 5000 as last_seen,
        ('{sport,politics,world,business,crime,health,science}'::text[])[ceil(7 ^ random())] as section
    from (
        select id, (50000 ^ random())::integer as rank
        from generate_series(%(first)s::bigint, %(last)s) id, generate_series(1, 14)
    ) ranks join vocabulary using (rank)
    group by id order by id
) drawn;

create temporary table members as
select id, language, title, id * 1000 + place as key, last_seen - place * interval '10 minutes' as published_at
from batch, generate_series(0, size - 1) place;

insert into article (key, identity, id, title, text, language, published_at, dated, outlet, url) overriding system value
select key, key, 'article-' || key, title, '', language, published_at, true, 'site' || mod(key, 97) || '.example',
    'https://site' || mod(key, 97) || '.example/' || key
from members;

insert into membership (article_key, story_id, counted_at, weight) select key, id, published_at, 1 from members;

insert into story (id, language, version, first_seen, last_seen, article_count, source_count, heat, saga_id)
select id, language, 1, last_seen - (size - 1) * interval '10 minutes', last_seen, size, least(size, 97),
    half_lives(last_seen) + ln((1 - 2 ^ (-size / 72.0::float8)) / (1 - 2 ^ (-1 / 72.0::float8))) / ln(2),
    case when mod(id, 10) < 2 then id / 200 * 200 + mod(id, 2) end
from batch;

insert into change (story_id, kind) select id, 'new' from batch;

insert into event (story_id, position, text, verb, salience, reported_at)
select id, place, array_to_string(words[2:5], gap), words[3], 1, last_seen
from batch, generate_series(0, least(size, 19)) place where size > 1;

insert into evidence (story_id, position, rank, article_key, sentence)
select id, place, rank, id * 1000 + mod(place * 3 + rank, size), sentence
from batch, generate_series(0, least(size, 19)) place, generate_series(0, least(size - 2, 2)) rank where size > 1;

insert into result (
    story_id, version, summary, summary_method, summary_articles, keywords, headline, headline_articles, section, tags, entities
)
select id, 1, summary, 'extractive', array[id * 1000], words[3:10], title, array[id * 1000],
    section, words[11:12], jsonb_build_array(jsonb_build_object('name', words[3], 'kind', 'person', 'aliases', '[]'::jsonb))
from batch;

-- What `index_story` would write, in a twentieth of its time. The benchmark checks a sample against it.
insert into search_entry (story_id, heat, words, terms)
select id, heat, case b.language when 'en' then ' ' || array_to_string(words, ' ') else '' end, array_to_tsvector(
    array['@' || b.language, span_term(heat, 1), span_term(heat, 8), span_term(heat, 64), span_term(heat, 512)]
    || array['section=' || section, 'tag=' || words[11], 'tag=' || words[12], 'entity=' || words[3]]
    || array(select 'source=site' || mod(id * 1000 + generate_series(0, size - 1), 97) || ' example')
    || case b.language
        when 'en' then array(
            select '1:' || unnest(array[stem_of(word), prefix_term(left(word, 2)), prefix_term(word)]) from unnest(words) word
        )
        else array(
            select '1:' || unnest(array[substr(run, place, 1), substr(run, place, 2)])
            from left(sentence, 28) run, generate_series(1, 28) place
        )
    end
)
from batch b join story using (id) where story.id between %(first)s and %(last)s;

drop table batch, members;
