package org.tidewatch.core.post;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** A record of the posts topic. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Post.class, name = "post"),
    @JsonSubTypes.Type(value = Deletion.class, name = "deletion"),
    @JsonSubTypes.Type(value = Withdrawal.class, name = "withdrawal"),
    @JsonSubTypes.Type(value = Backfill.class, name = "backfill"),
    @JsonSubTypes.Type(value = Tick.class, name = "tick")
})
public sealed interface Input permits PostEvent, Tick {}
