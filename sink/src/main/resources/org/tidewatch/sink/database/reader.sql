-- Runs at every start, so that the role may be made at any time. One that can read some view is left as it was set up.
do $$
declare
    views text[] := array(
        select format('%I', viewname) from pg_views
        where schemaname = current_schema() and viewowner = current_user and viewname in (
            'report_data_set', 'report_version', 'report_signal', 'report_series', 'report_alert',
            'report_collection_alarm', 'report_divided_signal', 'report_divided_alert', 'report_theme',
            'report_episode'));
begin
    if not exists (select from pg_roles where rolname = 'tidewatch_reader') or cardinality(views) = 0 then
        return;
    end if;
    -- Processes that start together take turns.
    perform pg_advisory_xact_lock(hashtext('tidewatch reader'));
    if not exists (select from unnest(views) name where has_table_privilege('tidewatch_reader', name, 'select')) then
        execute format('grant select on %s to tidewatch_reader', array_to_string(views, ', '));
    end if;
end
$$;
