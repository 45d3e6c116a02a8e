-- An edit names a source with single spaces and without "www.", so an article answers to its outlet in that form too.

create or replace function source_names(outlet text, source text, url text) returns text[]
language sql immutable
return array[
    outlet, lower(source),
    regexp_replace(regexp_replace(outlet, '[\s\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+', ' ', 'g'), '^www\.', '')
] || array(
    select array_to_string(labels[place:], '.')
    from string_to_array(lower(substring(url from '^\w+://(?:[^/?#@]*@)?([^/?#:]{1,253})')), '.') labels,
        generate_series(1, cardinality(labels) - 1) place
);

-- Working out an article's names is slow, so it comes last.
create or replace function articles_from(name text) returns bigint[]
language sql stable
return array(
    select key from article
    where not retracted and case
        when outlet = name or lower(source) = name then true
        when strpos(outlet, split_part(name, ' ', 1)) > 0 or strpos(lower(url), name) > 0
            then name = any(source_names(outlet, source, url))
    end
);
