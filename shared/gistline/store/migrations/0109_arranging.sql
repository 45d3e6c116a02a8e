-- The edits that change which articles a story holds or what they weigh, and the two calls that make and undo any edit.

-- An editor's words come with each run of white space as one space.
create function single_spaced(words text) returns text
language sql immutable
return regexp_replace(words, '[\s\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+', ' ', 'g');

-- Sources.

-- An article answers to its outlet, its source as it was given, its link's host and the domains above that.
-- An edit names a source with single spaces and without "www.", so the outlet counts in that form too.
create function source_names(outlet text, source text, url text) returns text[]
language sql immutable
return array[outlet, lower(source), regexp_replace(single_spaced(outlet), '^www\.', '')] || array(
    select array_to_string(labels[place:], '.')
    from string_to_array(lower(substring(url from '^\w+://(?:[^/?#@]*@)?([^/?#:]{1,253})')), '.') labels,
        generate_series(1, cardinality(labels) - 1) place
);

-- Working out an article's names is slow, so it comes last.
create function articles_from(name text) returns bigint[]
language sql stable
return array(
    select key from article
    where not retracted and case
        when outlet = name or lower(source) = name then true
        when strpos(outlet, split_part(name, ' ', 1)) > 0 or strpos(lower(url), name) > 0
            then name = any(source_names(outlet, source, url))
    end
);

-- The latest edit of this kind that holds for the article's source.
create function source_edit(wanted text, target bigint) returns edit
language plpgsql stable set enable_seqscan = off set jit = off as $$
declare
    latest edit;
begin
    if exists (select from standing_edit where source is not null and kind = wanted) then
        select * into latest from standing_edit
        where kind = wanted
            and source = any((select source_names(outlet, source, url) from article where key = target)::text[])
        order by id desc limit 1;
    end if;
    return latest;
end $$;

create function is_blocked(article bigint) returns boolean
language sql stable return (source_edit('block', article)).id is not null;

-- Never quite 0, since `scope_of` counts on a story's heat being near that of its last article.
create function source_weight(article bigint) returns real
language sql stable return greatest(coalesce((source_edit('weigh', article)).weight, 1), 0.0001);

-- The edits of a blocked article's story. A block may empty the story, and undoing it then makes another.
create table parked_edit (
    article_key bigint references article on delete cascade,
    edit_id bigint references edit,
    primary key (article_key, edit_id)
);

-- As the articles come back, a new story of theirs is hidden if the old one was. Any other edit that has lost its story
-- goes to the story of the first of them.
create function resume_edits() returns trigger
language plpgsql security definer set search_path = gistline, pg_temp set enable_seqscan = off set jit = off as $$
declare
    back record;
begin
    for back in
        with taken as (
            delete from parked_edit where article_key = any(array(select article_key from placed)) returning *
        )
        select placed.story_id, edit_id, kind, exists (select from result where story_id = placed.story_id) as shown
        from taken join placed using (article_key) join standing_edit on id = edit_id order by article_key
    loop
        continue when case
            when back.kind = 'hide' then back.shown
            else exists (select from story where id = any(stories_of(array[back.edit_id])))
        end;
        insert into edited_story values (back.story_id, back.edit_id) on conflict do nothing;
        if back.shown then
            perform lock_stories(array[back.story_id]);
            perform republish(array[back.story_id]);
        end if;
    end loop;
    return null;
end $$;

create trigger resume_edits after insert on membership
referencing new table as placed for each statement execute function resume_edits();

-- Stories.

-- What the clusterer writes of a story's members. The weights are those of `weights` in stories/scoring.py.
create function recount_stories(ids bigint[]) returns void
language plpgsql as $$
begin
    with members as (
        select story_id, article_key, outlet, counted, position,
            nullif(
                first_value(article_key) over (partition by story_id, family order by counted, position), article_key
            )
                as original
        from membership join article_features using (article_key) where story_id = any(ids)
    ), weighed as (
        select article_key, original, source_weight(article_key) * case
            when original is null
                then row_number() over (partition by story_id, original, outlet order by counted, position) ^ -1.5
            else 0.2 / row_number() over (partition by story_id, original is null order by counted, position)
        end as weight
        from members
    )
    update membership m set reprint_of = original, weight = weighed.weight
    from weighed where m.article_key = weighed.article_key;

    update story set heat = heat_at(id, 'infinity'), (first_seen, last_seen, article_count, source_count) = (
        select min(published_at), max(published_at), count(*), count(distinct outlet)
        from membership join article on key = article_key where story_id = story.id
    )
    where id = any(ids);
end $$;

create function members_of(ids bigint[]) returns bigint[]
language sql stable return array(select article_key from membership where story_id = any(ids) order by 1);

create function still_in(target bigint, keys bigint[]) returns bigint[]
language sql stable
return array(select key from unnest(keys) key where (select story_id from membership where article_key = key) = target);

create function holders_of(keys bigint[]) returns bigint[]
language sql stable return array(select distinct story_id from membership where article_key = any(keys));

create function lock_stories(ids bigint[]) returns void
language sql begin atomic
    select count(*) from (select from story where id = any(ids) order by id for no key update) locked;
end;

-- A running clusterer holds stories in memory.
create function have_clusterers_reload() returns void
language sql begin atomic
    update pruning set generation = generation + 1;
end;

-- Erases the words of the articles that have left these stories, since a retraction erases only the story that holds
-- its article. The caller holds the stories' locks, and has them mined again.
create function forget_former_members(ids bigint[]) returns void
language plpgsql set enable_seqscan = off set jit = off as $$
begin
    delete from evidence where story_id = any(ids) and still_in(story_id, array[article_key]) = '{}';
    update summary_history set articles = still_in(story_id, articles)
    where story_id = any(ids) and articles is not null;
    update result
    set summary_articles = still_in(story_id, summary_articles),
        headline_articles = still_in(story_id, headline_articles)
    where story_id = any(ids) and not summary_articles || headline_articles <@ members_of(array[story_id]);
    perform erase_story(id, '{}') from unnest(ids) id;
end $$;

-- The same for the clusterer, which may not write results. It moves an article when it splits a story, and when another
-- story suits the article better.
create function forget_moved_members(ids bigint[]) returns void
language sql security definer set search_path = gistline, pg_temp begin atomic
    select forget_former_members(ids);
end;

revoke execute on function forget_moved_members from public;

-- For stories that articles have just left. Each forgets their words at once, and is mined again.
create function carry_on_without(ids bigint[]) returns void
language plpgsql as $$
begin
    delete from story where id = any(ids) and not exists (select from membership where story_id = id);
    ids := array(select id from story where id = any(ids));
    perform recount_stories(ids);
    perform forget_former_members(ids);
    perform redo_stories(ids);
    perform recount_sagas(array(select distinct saga_id from story where id = any(ids) and saga_id is not null));
end $$;

create function take_out(keys bigint[]) returns void
language plpgsql as $$
declare
    ids constant bigint[] := holders_of(keys);
begin
    delete from membership where article_key = any(keys);
    delete from article_features where article_key = any(keys);
    perform carry_on_without(ids);
    perform have_clusterers_reload();
end $$;

-- Those that are in no story. The error keeps them from counting towards the backlog's limit.
create function hand_to_clusterer(keys bigint[]) returns void
language sql begin atomic
    insert into arrival (article_key, language, error)
    select key, language, 'An edit had kept it out of its story.' from unnest(keys) key join article using (key)
    where language <> 'und' and not exists (select from membership where article_key = key)
        and not exists (select from arrival where article_key = key)
    order by published_at, key;
end;

-- The target is made if there is none. An origin that is left empty counts as merged into it.
create function move_articles(keys bigint[], origin bigint, target bigint) returns void
language plpgsql as $$
declare
    is_new boolean;
begin
    insert into story (id, language, version, first_seen, last_seen, article_count, source_count, heat)
    select target, language, 1, first_seen, last_seen, 0, 0, heat from story where id = origin on conflict do nothing;
    is_new := found;
    update membership set story_id = target where article_key = any(keys);
    perform recount_stories(array[target]);
    if is_new then
        insert into result (
            story_id, version, summary, summary_method, summary_articles, keywords, headline, headline_articles
        )
        select target, 1, coalesce(cut_to_fit(headline), ''), 'interim', coalesce(articles, '{}'), '{}',
            coalesce(headline, ''), coalesce(articles, '{}')
        from interim_headline(keys);
        -- The clusterer finds the saga and the links of a story only when one of its articles comes by.
        insert into arrival (article_key, language)
        select keys[cardinality(keys)], language from story where id = target;
    else
        perform republish(array[target]);
    end if;
    perform redo_stories(array[target]);
    if exists (select from membership where story_id = origin) then
        insert into change_note (story_id, split_into) values (origin, target);
    else
        update redirect set story_id = target where story_id = origin;
        insert into redirect values (origin, target);
    end if;
    perform carry_on_without(array[origin]);
    perform have_clusterers_reload();
end $$;

create function move_stories(ids bigint[], origin bigint, target bigint) returns void
language plpgsql as $$
begin
    insert into change_note (story_id, former_saga_id)
    select id, saga_of(id) from unnest(ids) id on conflict do nothing;
    update story set saga_id = target where id = any(ids);
    update story_sketch set cluster_id = target where story_id = any(ids);
    perform recount_sagas(array[origin, target]);
    perform have_clusterers_reload();
end $$;

-- What the clusterer must leave where it is.
create view pinned_article as select unnest(articles) as key from standing_edit where kind in ('merge', 'move');
create view pinned_story as select story_id as id from story_edit where kind = 'merge-sagas';

-- Making an edit. Each make_* function checks one kind, and enters and does it. `asked` holds what the editor gave.

create function named_story(given bigint) returns story
language plpgsql as $$
declare
    named story;
begin
    select * into named from story where id = present_story(given) and exists (select from result where story_id = id);
    if not found then
        raise no_data_found using message = format('No story has the id %s.', given);
    end if;
    return named;
end $$;

create function named_saga(given bigint) returns saga
language plpgsql as $$
declare
    named saga;
begin
    select * into named from shown_saga
    where id = coalesce((select saga_id from gistline_api.saga_redirects where old_id = given), given);
    if not found then
        raise no_data_found using message = format('No saga has the id %s.', given);
    end if;
    return named;
end $$;

create function named_article(given text, name text) returns bigint
language plpgsql as $$
declare
    keys constant bigint[] := array(
        select key from article join membership on article_key = key
        where hashtext(id) = hashtext(given) and id = given and not retracted
            and (name is null or name = any(source_names(outlet, source, url)))
    );
begin
    if keys = '{}' then
        raise no_data_found using message = 'No story holds such an article.';
    elsif cardinality(keys) > 1 then
        raise 'Several articles have this id. Name its source too.';
    end if;
    return keys[1];
end $$;

create function named_event(target bigint, words text) returns event
language plpgsql as $$
declare
    matches constant event[] := array(
        select event from event, single_spaced(text) tidied
        where story_id = target and strpos(lower(tidied), lower(words)) > 0 order by tidied <> words
    );
begin
    if matches = '{}' then
        raise no_data_found using message = format('No event of story %s has these words.', target);
    elsif cardinality(matches) > 1 and single_spaced(matches[1].text) <> words then
        raise 'Several events of story % have these words. Give more of them.', target;
    end if;
    return matches[1];
end $$;

create function enter_edit(made edit, stories bigint[] default '{}') returns void
language plpgsql as $$
begin
    insert into edit overriding system value select made.*;
    insert into edited_story select unnest(stories), made.id;
end $$;

create function make_story_edit(asked edit) returns void
language plpgsql as $$
declare
    hidden event;
begin
    asked.story_id := (named_story(asked.story_id)).id;
    perform lock_stories(array[asked.story_id]);
    asked.articles := members_of(array[asked.story_id]);
    if asked.kind = 'hide' and is_hidden(asked.story_id) then
        raise 'Story % is hidden already.', asked.story_id;
    elsif asked.kind = 'hide-event' then
        hidden := named_event(asked.story_id, asked.text);
        select hidden.text, hidden.verb, hidden.reported_at into asked.text, asked.verb, asked.reported_at;
        asked.marks := array(
            select mark from event_mark where story_id = hidden.story_id and position = hidden.position
        );
        -- A miner that is at work on the story knows nothing of this edit, so its work is dropped and done again.
        update story set erased_version = version
        where id = asked.story_id and exists (select from job where story_id = asked.story_id);
        if found then
            perform redo_stories(array[asked.story_id]);
        end if;
    end if;
    perform enter_edit(asked, array[asked.story_id]);
    perform republish(array[asked.story_id]);
end $$;

create function make_move(asked edit, article_id text) returns void
language plpgsql as $$
declare
    origin story;
    target story;
begin
    if asked.kind = 'move' then
        asked.moved := array[named_article(article_id, asked.source)];
        asked.story_id := (holders_of(asked.moved))[1];
        asked.source := null;
    end if;
    origin := named_story(asked.story_id);
    if asked.into_id is not null then
        target := named_story(asked.into_id);
    elsif origin.article_count = 1 then
        raise 'The article is alone in story % already.', origin.id;
    else
        target.id := nextval(pg_get_serial_sequence('arrival', 'position'));  -- as every story's
    end if;
    if origin.id = target.id then
        raise 'Both are story % already.', origin.id;
    elsif origin.language <> target.language then
        raise 'Story % is in another language than story %.', origin.id, target.id;
    end if;
    perform lock_stories(array[origin.id, target.id]);
    asked.story_id := origin.id;
    asked.into_id := target.id;
    asked.articles := members_of(array[origin.id, target.id]);
    asked.moved := coalesce(asked.moved, members_of(array[origin.id]));
    asked.redirected := array(select old_id from redirect where story_id = origin.id);
    perform enter_edit(asked);
    perform move_articles(asked.moved, origin.id, target.id);
end $$;

create function make_saga_merge(asked edit) returns void
language plpgsql as $$
declare
    origin constant saga := named_saga(asked.saga_id);
    target constant saga := named_saga(asked.into_id);
begin
    if origin.id = target.id then
        raise 'Both are saga % already.', origin.id;
    elsif origin.language <> target.language then
        raise 'Saga % is in another language than saga %.', origin.id, target.id;
    end if;
    asked.saga_id := origin.id;
    asked.into_id := target.id;
    asked.moved := array(select id from story where saga_id = origin.id order by id);
    asked.redirected := array(select id from saga where merged_into = origin.id);
    perform lock_stories(asked.moved);
    perform enter_edit(asked, array(select id from story where saga_id in (origin.id, target.id)));
    update saga set merged_into = target.id where id = any(origin.id || asked.redirected);
    perform move_stories(asked.moved, origin.id, target.id);
end $$;

create function make_source_edit(asked edit) returns void
language plpgsql as $$
declare
    keys constant bigint[] := articles_from(asked.source);
    ids constant bigint[] := holders_of(keys);
begin
    if asked.kind = 'block' and exists (select from standing_edit where source = asked.source and kind = 'block') then
        raise 'This source is blocked already.';
    end if;
    perform lock_stories(ids);
    asked.article_count := cardinality(keys);
    perform enter_edit(asked);
    if asked.kind = 'block' then
        insert into parked_edit
        select article_key, id from membership join story_edit using (story_id)
        where story_id = any(ids) and article_key = any(keys) and kind <> 'merge-sagas'
        on conflict do nothing;
        perform take_out(keys);
    else
        perform recount_stories(ids);
        perform republish(ids);
    end if;
end $$;

-- One edit at a time, and only between two of the clusterers' batches, as in pruning.
create function take_editors_turn() returns void
language sql begin atomic
    select pg_advisory_xact_lock(hashtext('gistline.prune'));
end;

create function make_edit(
    kind text, editor text, story bigint, saga bigint, into_id bigint, article text, source text,
    words text, weight real
) returns bigint
language plpgsql security definer set search_path = gistline, pg_temp as $$
declare
    asked edit;
begin
    perform take_editors_turn();
    select nextval(pg_get_serial_sequence('edit', 'id')), kind, editor, story, saga, into_id,
        source, words, weight, '{}', now()
    into asked.id, asked.kind, asked.editor, asked.story_id, asked.saga_id, asked.into_id, asked.source, asked.text,
        asked.weight, asked.articles, asked.made_at;
    case
        when kind in ('merge', 'move') then perform make_move(asked, article);
        when kind = 'merge-sagas' then perform make_saga_merge(asked);
        when kind in ('block', 'weigh') then perform make_source_edit(asked);
        else perform make_story_edit(asked);
    end case;
    return asked.id;
end $$;

-- Undoing.

-- A story that was merged away comes back under its id. An article that joined after a merge may belong to either.
create function undo_move(made edit) returns void
language plpgsql as $$
declare
    holder constant bigint := present_story(made.into_id);
    keys constant bigint[] :=
        array(select unnest(made.moved) intersect select unnest(members_of(array[holder])) order by 1);
    later constant bigint[] := array(
        select unnest(members_of(array[holder])) where made.kind = 'merge'
        except select unnest(made.articles) except select key from pinned_article
    );
    was_merged boolean;
begin
    if keys = '{}' then
        return;
    end if;
    perform lock_stories(array[holder, present_story(made.story_id)]);
    perform take_out(later);
    perform hand_to_clusterer(later);
    delete from redirect where old_id = made.story_id and story_id = holder;
    was_merged := found;
    if holder <> present_story(made.story_id) then
        perform move_articles(keys, holder, present_story(made.story_id));
    end if;
    if was_merged then
        update redirect set story_id = made.story_id where old_id = any(made.redirected) and story_id = holder;
        perform republish(array[holder, made.story_id]);
    end if;
end $$;

create function undo_saga_merge(made edit) returns void
language plpgsql as $$
declare
    holder constant bigint := (select merged_into from saga where id = made.saga_id);
    ids constant bigint[] := array(
        select id from story where id in (select present_story(unnest(made.moved))) and saga_id = holder order by id
    );
begin
    perform lock_stories(ids);
    update saga set merged_into = nullif(made.saga_id, id) where id = any(made.saga_id || made.redirected);
    perform move_stories(ids, holder, made.saga_id);
end $$;

create function undo_edit(target bigint, who text) returns void
language plpgsql security definer set search_path = gistline, pg_temp as $$
declare
    made edit;
    later bigint;
    ids bigint[];
begin
    perform take_editors_turn();
    select * into made from edit where id = target;
    if not found then
        raise no_data_found using message = format('No edit has the id %s.', target);
    elsif made.undone_at is not null then
        raise 'Edit % is undone already.', target;
    end if;
    select max(id) into later from standing_edit
    where id > target and moved && made.moved and (kind = 'merge-sagas') = (made.kind = 'merge-sagas');
    if later is not null then
        raise 'Edit % builds on this one. Undo it first.', later;
    end if;

    ids := case when made.kind = 'weigh' then holders_of(articles_from(made.source)) else stories_of(array[target]) end;
    perform lock_stories(ids);
    update edit set undone_by = who, undone_at = now() where id = target;
    case made.kind
        when 'merge', 'move' then
            perform undo_move(made);
            perform have_clusterers_reload();
        when 'merge-sagas' then
            perform undo_saga_merge(made);
        when 'block' then
            perform hand_to_clusterer(articles_from(made.source));
        when 'weigh' then
            perform recount_stories(ids);
            perform republish(ids);
        else
            perform republish(ids);
    end case;
end $$;

revoke execute on function make_edit, undo_edit from public;
