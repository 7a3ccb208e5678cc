-- Older rows are shorter, and have no count in the new places.
update data_set set measures = measures || '{reporting.method,reporting.sensational,reporting.help,reporting}';
