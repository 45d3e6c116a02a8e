-- The search index, over all that a story's articles lead with, and the terms that filters find it by.
--
-- A word is indexed once for a story, under the nearest of three levels that has it:
--   1. the summary, the headline, the keywords and the first three entities;
--   2. the other titles, the events and the other entities;
--   3. the leads.
-- So "2:ferri" is in the same index as "section=sport", "@en" and the spans of heat, and one scan serves them all.

-- Words.

-- Besides Chinese, the other scripts that are searched by pairs of characters: Japanese, Korean, Thai and its kin.
create or replace function is_chinese(word text) returns boolean
language sql immutable return ascii(word) > 12352 or word ~ '^[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]';

-- Words and runs of those scripts: in lower case and Simplified, and without "'s", "l'" or the dots of "U.S.".
create function spelled_words(phrase text) returns text[]
language plpgsql stable strict as $$
declare
    folded text collate "C" := phrase;
begin
    if octet_length(folded) > length(folded) then
        select string_agg(coalesce((select simplified from simplified_form where traditional = letter), letter), '')
        into folded
        from string_to_table(normalize(folded, nfkd), null) letter;
        -- What lower() does with these depends on the database's locale.
        if folded ~ '[\u00c0-\u02ff\u0370-\u0556]' then
            folded := translate(
                folded,
                'ÆÐØÞĐĦŁŊŒŦƏΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩЂЄЅІЈЉЊЋЏАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯҐҒҔҖҘҚҜҞҠҢҤҦҨҪҬ'
                'ҮҰҲҴҶҸҺҼҾӀӃӅӇӉӋӍӔӘӠӨԱԲԳԴԵԶԷԸԹԺԻԼԽԾԿՀՁՂՃՄՅՆՇՈՉՊՋՌՍՎՏՐՑՒՓՔՕՖ',
                'æðøþđħłŋœŧəαβγδεζηθικλμνξοπρστυφχψωђєѕіјљњћџабвгдежзиклмнопрстуфхцчшщъыьэюяґғҕҗҙқҝҟҡңҥҧҩҫҭ'
                'үұҳҵҷҹһҽҿӏӄӆӈӊӌӎӕәӡөաբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆ'
            );
        end if;
        folded := normalize(replace(lower(folded), e'i\u0307', 'i'), nfc);
        folded := regexp_replace(folded, '[\u00f7\u0589\u05be\u060c\u061b\u061f\u06d4\u0964\u0965]', ' ', 'g');
    end if;
    folded := regexp_replace(
        lower(folded), '(?<![a-z])([cdjlmnst]|qu|un|(?:a|da|de|ne|su)ll)[''’](?=[aeiouh\u00e0-\u0153])', '', 'g'
    );
    folded := regexp_replace(folded, '[''’]s(?![a-z0-9_\u00df-\u017f])|[''’]', '', 'g');
    folded := regexp_replace(folded, '(?<![a-z0-9_\u00df-\u017f])([a-z])\.', '\1', 'g');
    return array(
        select left(word[1], 100)
        from regexp_matches(
            folded,
            '[a-z0-9\u00df-\u0dff\u0f00-\u0fff\u10a0-\u177f\u1800-\u1fff]+|[\u3041-\u9fff]+|[\uac00-\ud7a3]+'
            '|[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]+',
            'g'
        ) word
    );
end $$;

-- The word without its accents, or the vowel signs that Arabic and Hebrew seldom write.
create function without_accents(word text) returns text
language sql immutable
return case when octet_length(word) = length(word) or ascii(word) > 12352 then word else normalize(
    translate(
        replace(
            regexp_replace(normalize(word, nfd), '[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f]', '', 'g'), 'ß', 'ss'
        ),
        'ςıłđø', 'σildo'
    ),
    nfc
) end;

create or replace function search_words(phrase text) returns text[]
language plpgsql stable strict as $$
begin
    if octet_length(phrase) = length(phrase) then
        return spelled_words(phrase);
    end if;
    return array(select plain from unnest(spelled_words(phrase)) word, without_accents(word) plain where plain <> '');
end $$;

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

-- Stems.

-- A story in a language that has a stemmer is indexed under its stems too.
create table stemmer (language text primary key, dictionary text not null);
insert into stemmer
select pair[1], pair[2] || '_stem' from regexp_matches(
    'ar:arabic ca:catalan da:danish de:german el:greek es:spanish et:estonian eu:basque fi:finnish fr:french ga:irish '
    'hi:hindi hu:hungarian hy:armenian id:indonesian it:italian lt:lithuanian ms:indonesian ne:nepali nl:dutch '
    'nn:norwegian no:norwegian pl:polish pt:portuguese ro:romanian ru:russian sr:serbian sv:swedish ta:tamil '
    'tr:turkish yi:yiddish',
    '(\w+):(\w+)', 'g'
) pair;

-- Each version of Postgres has a few more.
create view installed_stemmer as
select language, pg_ts_dict.oid::regdictionary as dictionary
from stemmer join pg_ts_dict on dictname = dictionary::name and dictnamespace = 'pg_catalog'::regnamespace;

-- Null for a stop word.
create function stem_term(language text, dictionary regdictionary, word text) returns text
language sql immutable return language || ':' || without_accents((ts_lexize(dictionary, word))[1]);

-- Stories.

-- A filter's value matches in any case, accent or script, but only whole.
create function facet_term(facet text, value text) returns text
language sql stable
return facet || '='
    || coalesce(nullif(left(array_to_string(search_words(left(value, 200)), ' '), 200), ''), md5(value));

create function spellings(entities jsonb) returns table (place bigint, spelling text)
language sql immutable begin atomic
    select place, jsonb_array_elements_text(jsonb_build_array(entity -> 'name') || coalesce(entity -> 'aliases', '[]'))
    from jsonb_array_elements(entities) with ordinality listed (entity, place);
end;

-- A story of the first release has no entities until it is made again, so its keywords stand in for them.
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

-- A story is indexed whenever its result is written, so a very large one gives only its first and latest articles.
create function story_passages(shown result, moment timestamptz default 'infinity')
returns table (level integer, passage text)
language plpgsql stable as $$
begin
    return query
    with members as (
        select key, title, reprint_of,
            least(
                4 * row_number() over (order by counted_at, key), row_number() over (order by counted_at desc, key desc)
            )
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
        select 3, (
            select left(text, case when language in ('zh', 'ja') then 100 else 300 end)
            from article a where a.key = led.key
        )
        from (select key from members order by reprint_of is not null, distance, key limit 40) led
    )
    select depth, string_agg(part, ' ') from parts where part <> '' group by depth;
end $$;

-- Chinese has no spaces, so its terms are pairs of neighbouring characters and, outside the leads, single ones.
-- A stemmer needs a word's accents, but a reader may type none. So a word is stemmed both with and without them.
create function index_story(shown result) returns void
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
        select level, stem_term(own.language, stemming, unnest(array[word, plain]))
        from spelled where stemming is not null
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

create or replace function index_result() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp as $$
begin
    perform index_story(new);
    return null;
end $$;

comment on column search_entry.words is 'Those of levels 1 and 2, each after a space, to check an unfinished word.';
