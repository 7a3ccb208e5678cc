-- Runs at every start, so that TimescaleDB is also taken up when it is added to a database later.
do $$
declare
    version int[] := (
        select (string_to_array(split_part(extversion, '-', 1), '.'))::int[]
        from pg_extension where extname = 'timescaledb');
begin
    if version is null then
        return;
    end if;
    -- Processes that start together take turns.
    perform pg_advisory_xact_lock(hashtext('tidewatch timescale'));

    if not exists (
        select from timescaledb_information.hypertables
        where hypertable_schema = current_schema() and hypertable_name = 'signal'
    ) then
        perform create_hypertable(
            'signal', 'bucket_start',
            chunk_time_interval => interval '30 days', create_default_indexes => false, migrate_data => true);
    end if;

    -- Earlier versions had faults in ON CONFLICT on compressed rows. The Apache edition cannot compress.
    if version < array[2, 19] or current_setting('timescaledb.license') <> 'timescale' then
        return;
    end if;
    if exists (
        select from timescaledb_information.hypertables
        where hypertable_schema = current_schema() and hypertable_name = 'signal' and not compression_enabled
    ) then
        -- These are the primary key, so a late upsert unpacks only the rows of its own series.
        alter table signal set (
            timescaledb.compress,
            timescaledb.compress_segmentby = 'data_set, version, source, language, split, grain',
            timescaledb.compress_orderby = 'bucket_start');
        -- By a chunk's age, not its dates, or a replay of old posts would be compressed while it is written.
        -- Every live bucket of a chunk is sealed by then: 30 days, a week's bucket, and a week of lateness.
        perform add_compression_policy('signal', compress_created_before => interval '60 days');
        -- Deleting a large data set would pass the default limit.
        execute format(
            'alter role current_user in database %I set timescaledb.max_tuples_decompressed_per_dml_transaction = 0',
            current_database());
    end if;
end
$$;
