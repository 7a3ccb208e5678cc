/** Regularised logistic regression, with its folds and its bag of words. No result depends on the threads. */
@NullMarked
package org.tidewatch.research.learning;

import org.jspecify.annotations.NullMarked;
