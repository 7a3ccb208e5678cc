package org.tidewatch.research.concepts;

import static org.tidewatch.research.ResearchSettings.SEEDS;

import java.util.List;
import org.tidewatch.core.table.WordList;
import org.tidewatch.research.Checks;

/** A concept to measure from a few words or phrases. */
public record DictionaryRequest(List<String> seeds, ConceptSettings settings) {
    public DictionaryRequest {
        seeds = WordList.distinct(seeds);
        Checks.require(!seeds.isEmpty(), SEEDS, "Give the concept's words, as in " + SEEDS + " lonely,alone,isolated");
    }
}
