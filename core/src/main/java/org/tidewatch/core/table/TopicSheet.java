package org.tidewatch.core.table;

import java.util.List;
import java.util.Map;

/**
 * What a topic sheet of episomer or epitweetr becomes.
 *
 * @param topics queries by name
 * @param refusals one for each row that could not be carried over
 */
public record TopicSheet(Map<String, String> topics, List<String> refusals, List<String> notes) {}
