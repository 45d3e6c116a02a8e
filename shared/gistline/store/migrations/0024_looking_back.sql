-- A story as it stood at an earlier moment: all of its words and counts come from the articles published by then.

-- A minute's grace allows for the caller's clock.
create function refuse_future(moment timestamptz) returns void
language plpgsql stable as $$
begin
    if moment > statement_timestamp() + interval '1 minute' then
        raise 'That time is in the future. Give an earlier one.' using errcode = 'invalid_parameter_value';
    end if;
end $$;

-- Today's words stay if an article of the time has them, or an editor wrote them knowing no later one. Else the headline
-- is one of the latest titles, and the summary is the latest earlier one, a whole title that fits, or a keyword.
-- Null if there was no article yet.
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
        select tag from unnest(shown.tags) tag where exists (select from article where key = any(known) and tag = any(tags))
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
        order by (select count(*) from unnest(shown.keywords) word where strpos(lower(title), lower(word)) > 0) desc, place
    );
    if not shown.headline_articles && known and 'headline' <> all(edited) then
        select headline, articles into shown.headline, shown.headline_articles from interim_headline(telling);
    end if;
    if not shown.summary_articles && known and 'summary' <> all(edited) then
        shown.confidence := null;
        shown.summary := coalesce(
            (select summary from summary_history where story_id = target and articles && known order by version desc limit 1),
            (select shown.headline where cut_to_fit(shown.headline) = shown.headline),
            (
                select title from unnest(telling[:3]) with ordinality best (key, place) join article using (key)
                where title <> '' and cut_to_fit(title) = title order by place limit 1
            ),
            (
                select word from unnest(shown.keywords) with ordinality listed (word, place) where cut_to_fit(word) = word
                order by strpos(shown.headline, word) = 0, place limit 1
            ),
            cut_to_fit(shown.headline)
        );
    end if;
    return shown;
end $$;

create function gistline_api.story_at(story bigint, moment timestamptz) returns setof gistline_api.stories
language plpgsql stable security definer rows 1 set search_path = gistline, pg_temp set jit = off as $$
declare
    shown gistline_api.stories;
    earlier result;
begin
    perform refuse_future(moment);
    select * into shown from gistline_api.stories where id = story and first_seen <= coalesce(moment, 'infinity');
    if not found then
        return;
    end if;
    if shown.last_seen > moment then
        earlier := result_at(story, moment);
        if earlier.summary is null then
            return;
        end if;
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
        select count(*) into shown.more_stories from gistline_api.stories other
        where other.saga_id = shown.saga_id and other.first_seen <= moment and other.id <> shown.id;
        shown.saga_id := case when shown.more_stories > 0 then shown.saga_id end;
    end if;
    return next shown;
end $$;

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
    select plain_numbers(string_agg(passage, ' ' order by level)) into said_then from story_passages(earlier, scope.moment);
    select plain_numbers(string_agg(passage, ' ' order by level)) into said_now
    from result, story_passages(result) where story_id = target;
    return not exists (
        select from regexp_split_to_table(plain_numbers(left(query, 200)), '\s+') word
        where case when has_words(said_then, word) then false else has_words(said_now, word) end
    );
end $$;
