/**
 * Text from GPT-2, steered as in Plug and Play Language Models (Dathathri et al. 2020). {@link
 * org.tidewatch.scorer.steering.LanguageModel} is the way in.
 */
@NullMarked
package org.tidewatch.scorer.steering;

import org.jspecify.annotations.NullMarked;
