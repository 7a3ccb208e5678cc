package org.tidewatch.research.concepts;

import org.tidewatch.core.table.WordList;
import java.util.List;
import org.tidewatch.research.Checks;
import static org.tidewatch.research.ResearchSettings.SEEDS;
/** A concept to measure from a few words or phrases. */
public record DictionaryRequest(List<String> seeds, ConceptSettings settings) {
public DictionaryRequest {
 seeds = WordList.distinct(seeds);
 Checks.require(!seeds.isEmpty(), SEEDS, "Give the concept's words, as in " + SEEDS + " lonely,alone,isolated");
}
}
