-- Looking back at a saga reads each of its stories. They share one count of the saga, where each made its own.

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

comment on function gistline_api.stories_at is 'Several stories at once, in the order given; see story_at.';

create or replace function gistline_api.story_at(story bigint, moment timestamptz) returns setof gistline_api.stories
language sql stable rows 1 as 'select * from gistline_api.stories_at(array[story], moment)';
