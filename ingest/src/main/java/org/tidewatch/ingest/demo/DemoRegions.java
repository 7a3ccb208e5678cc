package org.tidewatch.ingest.demo;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.Gazetteer;
import org.tidewatch.ingest.Whereabouts;

/** Spreads the demo's accounts over the regions of Austria, and has some of their posts name a town. */
final class DemoRegions {
    /** A region's code, a town in it, and its accounts in every hundred. The rest do not say where they are. */
    private record Region(String code, String town, int accounts) {}

    private static final List<Region> REGIONS = List.of(
            new Region("AT-9", "Vienna", 18),
            new Region("AT-3", "Wiener Neustadt", 13),
            new Region("AT-4", "Linz", 12),
            new Region("AT-6", "Graz", 10),
            new Region("AT-7", "Innsbruck", 10),
            new Region("AT-2", "Klagenfurt", 6),
            new Region("AT-5", "Salzburg", 6),
            new Region("AT-8", "Bregenz", 3),
            new Region("AT-1", "Eisenstadt", 2),
            new Region("DE-BY", "Munich", 5),
            new Region("CH-ZH", "Zurich", 2));

    private static final List<Region> BY_ACCOUNT = REGIONS.stream()
            .flatMap(region -> Collections.nCopies(region.accounts(), region).stream())
            .toList();

    private static final int HUNDRED = 100;

    private DemoRegions() {}

    static Whereabouts homeOf(int account) {
        Region region = regionOf(account);
        return region == null
                ? Whereabouts.NONE
                : Whereabouts.ofCodes(List.of(Gazetteer.countryOf(region.code()), region.code()));
    }

    /** Null for an account that does not say where it is. */
    static @Nullable String townOf(int account) {
        Region region = regionOf(account);
        return region == null ? null : region.town();
    }

    /** One of so many accounts that is in a region. */
    static int accountIn(String code, int accounts, Random random) {
        while (true) {
            int account = random.nextInt(accounts);
            Region region = regionOf(account);
            if (region != null && region.code().equals(code)) {
                return account;
            }
        }
    }

    /** The factor keeps the busiest accounts, which have the lowest numbers, from sharing a region. */
    private static @Nullable Region regionOf(int account) {
        int index = account * 37 % HUNDRED;
        return index < BY_ACCOUNT.size() ? BY_ACCOUNT.get(index) : null;
    }
}
