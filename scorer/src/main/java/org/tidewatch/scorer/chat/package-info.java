/** Labels from a chat model behind an OpenAI-compatible address. Only here does a post leave for a model elsewhere. */
@NullMarked
package org.tidewatch.scorer.chat;

import org.jspecify.annotations.NullMarked;
