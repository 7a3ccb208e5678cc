package org.tidewatch.ingest;

import org.apache.commons.lang3.StringUtils;

/** The page that a post links to, as its source describes it. Either part may be empty. */
public record LinkCard(String address, String headline) {
    public static final LinkCard NONE = new LinkCard("", "");

    /** Clients write these, so they may be of any length. */
    private static final int LONGEST_HEADLINE = 1_000;

    public LinkCard {
        address = address.length() > Links.LONGEST ? "" : address.strip();
        headline = StringUtils.left(headline.strip(), LONGEST_HEADLINE);
        if (!headline.isEmpty() && Character.isHighSurrogate(headline.charAt(headline.length() - 1))) {
            headline = StringUtils.chop(headline);
        }
    }
}
