/** Image files to embeddings, through a user's ONNX model. */
@NullMarked
package org.tidewatch.scorer.image;

import org.jspecify.annotations.NullMarked;
