package org.tidewatch.research.steering;

import java.util.function.ToDoubleFunction;
import org.tidewatch.scorer.steering.Attribute;
import org.tidewatch.scorer.steering.Continuation;

/**
 * An aim, made ready for one language model.
 *
 * @param judge gives the probability that a text has the aim's subject
 */
public record AttributeModel(Aim aim, Attribute attribute, ToDoubleFunction<Continuation> judge) {
    static AttributeModel of(Aim aim, StateLayer layer) {
        return new AttributeModel(
                aim,
                new Attribute.Layer(layer.direction(), aim.signedStrength()),
                text -> layer.probabilityOf(text.meanState()));
    }
}
