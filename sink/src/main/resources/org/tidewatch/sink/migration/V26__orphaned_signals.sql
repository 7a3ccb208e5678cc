-- On TimescaleDB, deleting a data set used to leave its compressed rows. A new one of the same id would inherit them.
do $$
declare
    orphan record;
begin
    for orphan in select data_set, version from signal except select data_set, id from series_version loop
        -- With constants, only these rows are unpacked.
        execute format('delete from signal where data_set = %L and version = %L', orphan.data_set, orphan.version);
    end loop;
end
$$;
