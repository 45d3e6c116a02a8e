-- name: lock
select pg_advisory_xact_lock(hashtext('gistline.broker'));

-- name: is_installed
select exists (select from pg_tables where schemaname = 'pgmq' and tablename = 'meta');
