package org.tidewatch.core.series;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** A record of the signals topic. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = SignalRow.class, name = "row"),
    @JsonSubTypes.Type(value = SeriesSet.class, name = "set"),
    @JsonSubTypes.Type(value = BucketCoverage.class, name = "coverage"),
    @JsonSubTypes.Type(value = UnscoredPosts.class, name = "unscored"),
    @JsonSubTypes.Type(value = SharedPosts.class, name = "shared"),
    @JsonSubTypes.Type(value = Progress.class, name = "progress"),
    @JsonSubTypes.Type(value = Handover.class, name = "handover")
})
public sealed interface SignalUpdate
        permits SignalRow, SeriesSet, BucketCoverage, UnscoredPosts, SharedPosts, Progress, Handover {}
