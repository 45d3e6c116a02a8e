-- Erasing what a story took from text that has been corrected or retracted.

-- What an article still says.

-- Whether the passage has every word of the phrase, in some form. Stop words do not count.
create function has_words(passage text, phrase text) returns boolean
language plpgsql stable as $$
declare
    folded text;
begin
    if strpos(lower(passage), lower(phrase)) > 0 then
        return true;
    end if;
    folded := array_to_string(search_words(left(passage, 6000)), ' ');
    return not exists (
        select from unnest(search_words(phrase)) word,
            unnest(case when is_chinese(word) then string_to_array(word, null) else array[word] end) part
        where ts_lexize('english_stem', part) <> '{}' and strpos(folded, part) = 0 and strpos(folded, stem_of(part)) = 0
    );
end $$;

-- In lower case, with brackets around each word and number of the scripts that use spaces. So one such text holds
-- another only in whole words: "kills 61" does not hold "kills 6".
create function bracketed(passage text) returns text
language sql immutable
return regexp_replace(lower(passage), '[0-9a-z\u00df-\u052f]+(?:[.,][0-9]+)*', '<\&>', 'g');

create function has_phrase(passage text, phrase text) returns boolean
language sql immutable
return strpos(lower(passage), lower(phrase)) > 0 and strpos(bracketed(passage), bracketed(phrase)) > 0;

-- Those of the articles that still say the phrase. The sense of a `changed` one may have turned, so it must do so
-- word for word. The others need not have the links that a Chinese topic adds.
create function still_saying(phrase text, articles bigint[], changed bigint[]) returns bigint[]
language sql stable
return array(
    select key from unnest(articles) with ordinality given (key, place) join article using (key),
        concat(title, e'\n', text) passage
    where not retracted and case
        when key = any(changed) then has_phrase(passage, phrase)
        else has_words(passage, regexp_replace(phrase, '[与與谈談的]|(案|事件|意外|[争爭][议議])$', ' ', 'g'))
    end
    order by place
);

-- The erasers. Each function named erase_story_* clears some tables of what a story took from the earlier text of its
-- `changed` articles. `standing` are some of the articles that the story can still rest on, the latest first.

-- An error may quote the text that caused it, so only its type stays.
create function error_type(error text) returns text
language sql immutable return split_part(error, '(', 1);

create function erase_story_work(target bigint, changed bigint[], standing bigint[]) returns void
language sql begin atomic
    delete from parse_cache where story_id = target;
    delete from job where story_id = target and stage = 'miner';
    update job set error = error_type(error) where story_id = target and error is not null;
end;

-- The story is mined again, and so asked about afresh.
create function erase_story_llm(target bigint, changed bigint[], standing bigint[]) returns void
language sql begin atomic
    delete from llm_question where story_id = target;
end;

-- An event is in the words of its first evidence. A correction may keep those words and turn their sense, so it goes
-- whenever that article changes.
create function erase_story_chain(target bigint, changed bigint[], standing bigint[]) returns void
language sql begin atomic
    delete from evidence
    where story_id = target and article_key = any(changed)
        and (rank = 0 or still_saying(sentence, array[article_key], changed) = '{}');
    delete from event
    where story_id = target and (
        not exists (select from evidence v where v.story_id = target and v.position = event.position and rank = 0)
        or not exists (
            select from article where key = any(standing) and has_words(title || ' ' || article.text, event.text)
        )
    );
end;

-- Until the story is mined again, a title stands in for an erased summary. With no article left it is empty, which
-- hides the story. The trigger on result rewrites the search entry.
create function erase_story_summary(target bigint, changed bigint[], standing bigint[]) returns void
language plpgsql as $$
declare
    shown result;
begin
    select * into shown from result where story_id = target;
    if not found then
        return;
    end if;
    delete from summary_history
    where story_id = target and articles is not null
        and still_saying(summary, array(select unnest(articles) except select unnest(changed)), '{}') = '{}';
    update summary_history set articles = array(select unnest(articles) except select unnest(changed))
    where story_id = target and articles && changed;

    shown.summary_articles := still_saying(shown.summary, shown.summary_articles, changed);
    if shown.summary_articles <@ changed then
        delete from summary_history where story_id = target and summary = shown.summary;
        shown.summary_method := 'interim';
    end if;
    if shown.summary_articles = '{}' then
        select cut_to_fit(coalesce(nullif(title, ''), split_part(left(text, 300), e'\n', 1))), array[key]
        into shown.summary, shown.summary_articles
        from article where key = any(standing) order by title = '', cut_to_fit(title) <> title, key desc limit 1;
    end if;
    shown.keywords := array(
        select keyword from unnest(shown.keywords) with ordinality listed (keyword, place)
        where exists (select from article where key = any(standing) and has_phrase(title || ' ' || text, keyword))
        order by place
    );
    update result
    set summary = coalesce(shown.summary, ''), summary_articles = coalesce(shown.summary_articles, '{}'),
        summary_method = shown.summary_method, keywords = shown.keywords, updated_at = now()
    where story_id = target;
end $$;

-- A correction may keep a headline's words and turn their sense, so a changed article no longer vouches for it.
create function erase_story_headline(target bigint, changed bigint[], standing bigint[]) returns void
language plpgsql as $$
declare
    shown result;
    vouching bigint[];
begin
    select * into shown from result where story_id = target;
    vouching := array(
        select key from article where key = any(shown.headline_articles) and key <> all(changed) and not retracted
    );
    if vouching = '{}' then
        select coalesce(headline, ''), coalesce(articles, '{}') into shown.headline, vouching
        from interim_headline(
            shown.headline_articles || shown.summary_articles || array(select unnest(standing) order by 1 desc)
        );
    end if;
    update result set headline = shown.headline, headline_articles = vouching, updated_at = now()
    where story_id = target and (headline, headline_articles) <> (shown.headline, vouching);
end $$;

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

-- Their callers.

-- To erase a new table of text, add a function named erase_story_NAME with the same parameters. The caller holds the
-- story's lock, and the clusterer will raise its version, which has it mined again.
create function erase_story(target bigint, changed bigint[]) returns void
language plpgsql as $$
declare
    standing constant bigint[] := array(
        select key from article
        where not retracted and key = any(
            changed || array(select article_key from evidence where story_id = target)
            || array(select article_key from membership where story_id = target order by counted_at desc limit 64)
        )
    );
    eraser regproc;
begin
    update story set erased_version = version where id = target;
    for eraser in
        select oid from pg_proc
        where proname like 'erase\_story\_%' and pronamespace = 'gistline'::regnamespace order by proname
    loop
        execute format('select %s($1, $2, $3)', eraser) using target, changed, standing;
    end loop;
end $$;

-- For ingest, in the transaction that corrects or retracts the articles. It waits for no story, and so cannot deadlock
-- with the clusterer: one that is locked just now is erased when the clusterer reaches the article.
create function erase_articles(keys bigint[]) returns void
language plpgsql security definer set search_path = gistline, pg_temp as $$
declare
    target bigint;
begin
    update arrival set error = error_type(error) where article_key = any(keys) and error is not null;
    for target in
        select id from story where id = any(array(select story_id from membership where article_key = any(keys)))
        for no key update skip locked
    loop
        perform erase_story(target, array(
            select article_key from membership where article_key = any(keys) and story_id = target
        ));
    end loop;
end $$;
revoke execute on function erase_articles from public;

-- The clusterer takes an article out of its story before it places the correction, and before it merges any stories.
create function erase_on_leaving() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp as $$
declare
    target bigint;
    changed bigint[];
begin
    for target, changed in
        select story_id, array_agg(article_key) from gone
        where exists (select from arrival where article_key = gone.article_key offset 0)
        group by story_id order by story_id
    loop
        perform from story where id = target for no key update;
        continue when not found;
        perform erase_story(target, changed);
    end loop;
    return null;
end $$;

create trigger erase_on_leaving after delete on membership
referencing old table as gone for each statement execute function erase_on_leaving();
