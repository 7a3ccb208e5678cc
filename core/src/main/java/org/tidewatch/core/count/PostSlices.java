package org.tidewatch.core.count;

import java.util.LinkedHashSet;
import java.util.Set;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Slice;

/**
 * The slices that one post counts in. {@link Collected} covers the same ones.
 *
 * @param ofDays those of its day and week, which include those of its hour
 */
record PostSlices(Set<Slice> ofHours, Set<Slice> ofDays) {
    static PostSlices of(Contribution post, Plan plan, boolean archived) {
        var slices = new PostSlices(new LinkedHashSet<>(), new LinkedHashSet<>());
        for (String source : post.sources()) {
            plan.slicesOf(source, post.language()).forEach(slice -> slices.addWithDivisions(slice, post, plan, true));
        }
        // A replay's split and languages are in no plan. Its last tick names them.
        String split = plan.divides(Dimension.SPLIT) ? null : post.split();
        if (split != null) {
            slices.add(Slice.ofSplit(split), true);
        }
        if (archived && post.language() != null && plan.findsLanguages()) {
            Slice language = Slice.ofLanguage(post.language());
            slices.addWithDivisions(language, post, plan, false);
            if (split != null && !Slice.isCohort(split)) {
                slices.add(language.with(Dimension.SPLIT, split), false);
            }
        }
        return slices;
    }

    private void addWithDivisions(Slice whole, Contribution post, Plan plan, boolean hourly) {
        add(whole, hourly);
        for (Dimension dimension : plan.dimensionsIn(whole)) {
            post.valuesIn(dimension).forEach(value -> add(whole.with(dimension, value), hourly));
        }
    }

    private void add(Slice slice, boolean hourly) {
        ofDays.add(slice);
        if (hourly && slice.hasHours()) {
            ofHours.add(slice);
        }
    }
}
