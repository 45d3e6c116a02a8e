-- name: existing
select pg_advisory_xact_lock(hashtext('gistline.migrate'));
-- Under any other name, a database has a reader role of its own: see reader_role.sql.
select rolname from pg_roles
where rolname = any(%(roles)s) and rolname <> current_user
    and (rolname <> 'gistline_reader' or current_database() in ('gistline', 'postgres'))
order by rolname;

-- name: reset
revoke all on all tables in schema gistline, gistline_api from {role};
grant usage on schema gistline to {role};
grant select on migration to {role};

-- name: gistline_ingest
grant select, insert, update on article to {role};
grant select, insert, update, delete on reject to {role};
grant execute on function erase_articles to {role};
grant select, insert on arrival to {role};
-- So that `status` and `publish --wait` work from its container.
grant select on backlog, arrival_state, job_state, job, story, membership, redirect, result to {role};

-- name: gistline_feeds
grant select, insert, update, delete on feed, reject to {role};
grant select, insert, update on article to {role};
grant execute on function erase_articles to {role};
grant select, insert on arrival to {role};

-- name: gistline_clusterer
grant execute on function forget_moved_members to {role};
grant select on article, pruning, standing_edit, story_edit, pinned_article, pinned_story to {role};
grant select, update, delete on arrival, arrival_state to {role};
grant select, insert, update, delete on story, membership, article_features, redirect, related_story to {role};
grant select, insert, update, delete on story_sketch, arrival_description to {role};
grant select, insert, update on saga to {role};
grant insert on change_note to {role};
grant select, insert, update on job to {role};

-- name: gistline_extractor
-- Locking a row takes the right to update one of its columns.
grant select on article, membership, result to {role};
grant select (language) on arrival to {role};
grant select, update (version) on story to {role};
grant select, insert, update, delete on job to {role};
grant select, insert, update on parse_cache to {role};

-- name: gistline_miner
grant select (key, arrived_at) on article to {role};
grant select on membership to {role};
grant select on hidden_wording to {role};
grant select, update (version, partial) on story to {role};
grant select, insert, update, delete on job to {role};
grant select, insert, update on result to {role};
grant select, insert, delete on event to {role};
grant insert on evidence, event_order, summary_history to {role};
grant select, insert, update on llm_question to {role};

-- name: gistline_web
grant usage on schema gistline_api to {role};
grant select on all tables in schema gistline_api to {role};

-- name: gistline_editor
grant usage on schema gistline_api to {role};
grant select on all tables in schema gistline_api to {role};
grant select on edit_log, overtaken_story to {role};
grant execute on function make_edit, undo_edit to {role};

-- name: gistline_reader
revoke usage on schema gistline from {role};
revoke select on migration from {role};
grant usage on schema gistline_api to {role};
grant select on all tables in schema gistline_api to {role};

-- name: gistline_monitor
grant select on backlog to {role};
