package org.tidewatch.core.work;

/**
 * Picks the posts that a category's signal would learn most from. The result is the id of their sample.
 *
 * @param key the same for a request that is sent again, which then adds no second sample
 */
public record PickRequest(String category, String dataSetId, String key) implements WorkRequest<Long> {
    @Override
    public Class<Long> resultType() {
        return Long.class;
    }

    @Override
    public String title() {
        return "Pick posts to label for " + category;
    }
}
