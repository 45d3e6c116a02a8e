-- Adds invented stories numbered from %(first)s to %(last)s, going back from now at 5,000 a day, half in each language.
-- Words follow Zipf's law over 50,000, and sizes a power law up to 200 articles. A fifth of the stories are in sagas.

create or replace function invented_word(language text, rank integer) returns text language sql immutable
return case language
    when 'en' then translate(left(md5(rank::text), 4 + mod(rank, 5)), '0123456789', 'ghilmnorst')
    else chr(19968 + mod(rank, 2503)) || chr(19968 + mod(rank * 31, 2999))
end;

create or replace function invented_words(language text, wanted integer) returns text[] language plpgsql as $$
declare
    words text[];
begin
    for place in 1..wanted loop
        words[place] := invented_word(language, (50000 ^ random())::integer);
    end loop;
    return words;
end $$;

-- Skips the foreign keys and the feed. The search index is kept by its real trigger.
set local session_replication_role = replica;
alter table result enable always trigger index_result;
select setseed(1.0 / %(first)s);

create temporary table batch as
select *, array_to_string(words[:6], gap) as summary, array_to_string(words[4:], gap) as title,
    array_to_string(words || words, gap) as sentence
from (
    select
        id, language, case language when 'en' then ' ' else '' end as gap, invented_words(language, 14) as words,
        least(200, floor((1 - random()) ^ -0.6))::integer as size, now() - id * interval '1 day' / 5000 as last_seen
    from generate_series(%(first)s::bigint, %(last)s) id,
        lateral (select (array['en', 'zh'])[1 + mod(id, 2)]) l (language)
    offset 0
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

insert into saga (id, language) select distinct saga_id, language from story where id >= %(first)s and saga_id is not null
on conflict do nothing;
select recount_sagas(array(select distinct saga_id from story where id >= %(first)s));
truncate change_note;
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
    ('{sport,politics,world,business,crime,health,science}'::text[])[ceil(7 ^ random())], words[11:12],
    jsonb_build_array(jsonb_build_object('name', words[3], 'kind', 'person', 'aliases', '[]'::jsonb))
from batch;

drop table batch, members;
