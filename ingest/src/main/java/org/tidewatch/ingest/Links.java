package org.tidewatch.ingest;

import com.google.common.net.InternetDomainName;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tidewatch.core.post.Link;

/**
 * Reduces addresses to what may be kept. Any part of one can hold a handle, so a label has only the registered domain
 * and, away from sites of personal pages, a last part that reads as a headline.
 */
final class Links {
    static final int MOST = 4;
    static final int LONGEST = 2_000;
    private static final int LONGEST_HEADLINE = 80;

    private static final Pattern ADDRESS = Pattern.compile(
            "(?:https?://)?(?:(?:www|m|mobile|amp)\\.)?([^/?#:@]++)(?::\\d++)?(/[^?#]*+)?(?:\\?([^#]*+))?(?:#.*+)?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern TRACKING = Pattern.compile(
            "(?:utm_\\w*|fbclid|gclid|igsh\\w*|si|ref\\w*|smid|at_\\w*|cmp|s|t)=.*", Pattern.CASE_INSENSITIVE);
    private static final Pattern HEADLINE =
            Pattern.compile("/([a-z]++(?:-[a-z0-9]{1,20}+){3,}+)(?:\\.[a-z]{3,4})?(?:/[\\w.]*\\d[\\w.]*)?$");
    private static final Pattern PERSONAL_PATH =
            Pattern.compile("/(?:[@~]|%40|(?:u|in|users?|profiles?|people|authors?|members?|staff|channel|by)/)");
    private static final Set<String> PERSONAL_SITES = Set.of("""
            x.com twitter.com bsky.app facebook.com instagram.com threads.net threads.com tiktok.com youtube.com t.me
            linkedin.com reddit.com tumblr.com twitch.tv github.com linktr.ee patreon.com ko-fi.com gofundme.com
            soundcloud.com pinterest.com snapchat.com onlyfans.com vk.com""".split("\\s+"));

    /** No registry has these endings. Drills and other invented posts use them. */
    private static final Pattern RESERVED = Pattern.compile("[^.]++\\.(?:example|test|invalid)$");

    private record Address(InternetDomainName host, String path, String query) {
        String site() {
            Matcher reserved = RESERVED.matcher(host.toString());
            return reserved.find()
                    ? reserved.group()
                    : host.topDomainUnderRegistrySuffix().toString();
        }

        String lowerCasePath() {
            return path.toLowerCase(Locale.ROOT);
        }
    }

    private Links() {}

    /** Leaves out what is no web address on a public domain, or on one that is reserved for examples. */
    static List<Link> of(List<String> addresses, Pseudonyms pseudonyms) {
        return addresses.stream()
                .flatMap(address -> read(address, pseudonyms))
                .distinct()
                .limit(MOST)
                .toList();
    }

    /** The registered domain, if the address may be that of a news article. */
    static Optional<String> newsSiteOf(String address) {
        return parse(address)
                .filter(parsed -> !isPersonal(parsed.site(), parsed.lowerCasePath())
                        && NewsSites.mayBeArticle(parsed.host(), parsed.lowerCasePath(), parsed.query()))
                .map(Address::site)
                .findFirst();
    }

    private static Stream<Link> read(String address, Pseudonyms pseudonyms) {
        return parse(address)
                .map(parsed -> new Link(
                        pseudonyms.ofLink(parsed.host() + parsed.path() + "?" + parsed.query()),
                        labelOf(parsed.site(), parsed.lowerCasePath())));
    }

    private static Stream<Address> parse(String address) {
        if (address.length() > LONGEST) {
            return Stream.empty();
        }
        Matcher parts = ADDRESS.matcher(StringUtils.stripEnd(address, ".,;:!?)]}>\"'…”’"));
        if (!parts.matches() || !InternetDomainName.isValid(parts.group(1))) {
            return Stream.empty();
        }
        InternetDomainName host = InternetDomainName.from(parts.group(1));
        if (!host.isUnderRegistrySuffix() && !RESERVED.matcher(host.toString()).find()) {
            return Stream.empty();
        }
        String path = StringUtils.stripEnd(StringUtils.defaultString(parts.group(2)), "/");
        String query = Stream.of(StringUtils.defaultString(parts.group(3)).split("&"))
                .filter(parameter -> !TRACKING.matcher(parameter).matches())
                .collect(Collectors.joining("&"));
        return Stream.of(new Address(host, path, query));
    }

    private static boolean isPersonal(String site, String path) {
        return PERSONAL_SITES.contains(site) || PERSONAL_PATH.matcher(path).find();
    }

    private static String labelOf(String site, String path) {
        Matcher headline = HEADLINE.matcher(path);
        return isPersonal(site, path) || !headline.find()
                ? site
                : site + "/…/" + StringUtils.abbreviate(headline.group(1), "…", LONGEST_HEADLINE);
    }
}
