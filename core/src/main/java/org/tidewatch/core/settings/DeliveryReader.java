package org.tidewatch.core.settings;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.delivery.Address;
import org.tidewatch.core.delivery.Address.Email;
import org.tidewatch.core.delivery.DeliverySettings;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.delivery.Timing;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.signal.Measures;

/** Reads the section {@code delivery}. */
final class DeliveryReader {
    static final List<String> TYPES = List.of("webhook", "slack", "teams", "email");

    private static final String ALL_PLACES = "all";
    private static final Pattern MAILBOX =
            Pattern.compile("[\\w!#$%&'*+/=?^`{|}~-]+(\\.[\\w!#$%&'*+/=?^`{|}~-]+)*+@[\\w-]+(\\.[\\w-]+)*+");
    private static final Pattern HOST = Pattern.compile("[\\w.-]+|[\\p{XDigit}]*:[\\p{XDigit}]*:[\\p{XDigit}:]*");
    /** As Standard Webhooks asks. */
    private static final int LEAST_KEY_BYTES = 24;

    private final Section keys;
    private final Secrets secrets;
    private final boolean customSignals;
    private final @Nullable PlaceSettings places;

    private DeliveryReader(Section keys, Secrets secrets, boolean customSignals, @Nullable PlaceSettings places) {
        this.places = places;
        this.customSignals = customSignals;
        this.keys = keys;
        this.secrets = secrets;
    }

    static DeliverySettings read(
            Value section, boolean customSignals, @Nullable PlaceSettings places, Map<String, String> environment) {
        var secrets = new Secrets(environment, true);
        return Section.read(section, keys -> {
            var recipients = new ArrayList<Recipient>();
            Section.entriesOf(keys.get("recipients")).forEach((name, value) -> {
                if (!Sources.NAME.matcher(name).matches()) {
                    value.refuse("a recipient's name is up to 32 lower-case letters, digits, '-' and '_'");
                }
                Section.read(value, own -> new DeliveryReader(own, secrets, customSignals, places).recipient(name))
                        .ifPresent(recipients::add);
            });
            return new DeliverySettings(
                    List.copyOf(recipients),
                    keys.get("dashboard").as(Addresses::page).orElse(null));
        });
    }

    private Optional<Recipient> recipient(String name) {
        Value typeKey = keys.get("type");
        Optional<String> type = typeKey.isAbsent() && TYPES.contains(name)
                ? Optional.of(name)
                : typeKey.required("type: " + String.join("|", TYPES)).oneOf(TYPES);
        if (type.isEmpty()) {
            keys.acceptAnyKey();
            return Optional.empty();
        }
        Address address =
                switch (type.get()) {
                    case "webhook" -> new Address.Webhook(url("https://example.org/hook", false), signingKey());
                    case "slack" -> new Address.Slack(url("{env: SLACK_URL}", true));
                    case "teams" -> new Address.Teams(url("{env: TEAMS_URL}", true));
                    default -> email();
                };
        List<String> kinds = keys.get("kinds").items().stream()
                .flatMap(kind -> kind.oneOf(Recipient.KINDS).stream())
                .toList();
        return Optional.of(new Recipient(
                name,
                address,
                kinds.isEmpty() ? Recipient.KINDS : kinds,
                keys.get("topics").each(topic -> topic),
                signals(),
                places(),
                timing(address)));
    }

    /** A webhook's program may know only the messages of release 0.1.0, so it gets others only if its entry asks. */
    private Timing timing(Address address) {
        Value digestKey = keys.get("digest");
        Optional<Optional<String>> read = digestKey.as(Timing::digestIn);
        String digest = read.flatMap(time -> time).orElse(null);
        Value atOnceKey = keys.get("at_once");
        List<String> atOnce = atOnceKey.each(Timing::ruleIn);
        boolean revisions =
                keys.get("revisions").flag().orElse(digest != null || !(address instanceof Address.Webhook));
        if (digest != null) {
            if (!atOnceKey.isAbsent() && atOnceKey.items().isEmpty()) {
                atOnceKey.refuse("is empty; write 'none' if everything is to wait for the digest");
            }
            return new Timing(digest, atOnce.isEmpty() ? Timing.USUALLY_AT_ONCE : atOnce, revisions);
        }
        List<String> all = Timing.ALL_AT_ONCE.atOnce();
        if (!atOnceKey.isAbsent() && !atOnce.equals(all) && (digestKey.isAbsent() || read.isPresent())) {
            atOnceKey.refuse("needs a digest for the other episodes; add 'digest: 08:00'");
        }
        return new Timing(null, all, revisions);
    }

    /** News from anywhere in the world raises episodes in named places, so those abroad go only to whoever asks. */
    private List<String> places() {
        List<String> chosen = keys.get("places").each(this::place);
        if (chosen.isEmpty()) {
            return places == null || places.home() == null
                    ? List.of(Recipient.GENERAL)
                    : List.of(Recipient.GENERAL, places.home());
        }
        return chosen.contains(ALL_PLACES) ? List.of() : chosen;
    }

    private String place(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        if (word.equals(Recipient.GENERAL) || word.equals(ALL_PLACES)) {
            return word;
        }
        String code = PlaceSettings.codeIn(text);
        if (places == null) {
            throw new TidewatchException("needs places to be found, and they are turned off");
        }
        if (places.nameOf(code).isEmpty()) {
            throw new TidewatchException(
                    "'" + text + "' is no code of a country or a region, such as AT or AT-7, nor 'general' or 'all'");
        }
        return code;
    }

    /** A task stands for all of its signals. Custom names are checked once their files are read. */
    private List<String> signals() {
        List<String> chosen = keys.get("signals").items().stream()
                .flatMap(signal -> (customSignals
                                ? signal.as(name -> name.toLowerCase(Locale.ROOT))
                                : signal.oneOf(Measures.SIGNALS_AND_TASKS))
                        .stream())
                .toList();
        Stream<String> builtIn = Measures.SIGNALS.stream()
                .filter(signal -> chosen.contains(signal) || chosen.contains(Measures.denominatorOf(signal)));
        return Stream.concat(builtIn, chosen.stream().filter(name -> !Measures.isBuiltIn(name)))
                .toList();
    }

    private Secret url(String example, boolean isCredential) {
        Value value = keys.get("url").required("url: " + example);
        Secret url = isCredential ? secrets.referenced(value) : secrets.literalOrReferenced(value);
        try {
            return url.value().isEmpty()
                    ? url
                    : new Secret(Addresses.hook(url.value()).toString());
        } catch (TidewatchException e) {
            value.refuse(String.valueOf(e.getMessage()));
            return url;
        }
    }

    private Secret signingKey() {
        Value value = keys.get("secret").required("secret: {env: WEBHOOK_SECRET}");
        Secret key = secrets.referenced(value);
        if (!key.value().isEmpty() && bytesIn(key.value().replaceFirst("^whsec_", "")) < LEAST_KEY_BYTES) {
            value.refuse(
                    "needs 'whsec_' and at least 24 bytes in base64; make one with: echo whsec_$(openssl rand -base64 32)");
        }
        return key;
    }

    private Email email() {
        String server = keys.get("server")
                .required("server: smtp.example.org")
                .as(DeliveryReader::host)
                .orElse("localhost");
        Value securityKey = keys.get("security");
        Email.Security security = securityKey
                .oneOf(List.of("starttls", "tls", "none"))
                .map(choice -> Email.Security.valueOf(choice.toUpperCase(Locale.ROOT)))
                .orElse(Email.Security.STARTTLS);
        int port = keys.get("port")
                .integer(1, Addresses.LAST_PORT)
                .orElse(
                        switch (security) {
                            case STARTTLS -> 587;
                            case TLS -> 465;
                            case NONE -> 25;
                        });
        Value user = keys.get("user");
        Value password = keys.get("password");
        Email.Login login = user.isAbsent() && password.isAbsent()
                ? null
                : new Email.Login(
                        user.required("user: NAME").text().orElse(""),
                        secrets.referenced(password.required("password: {env: SMTP_PASSWORD}")));
        if (login != null && security == Email.Security.NONE && !Addresses.isLoopback(server)) {
            securityKey.refuse("'none' would expose the password; use starttls or tls");
        }
        Value to = keys.get("to");
        if (to.items().isEmpty()) {
            to.missing("to: [team@example.org]");
        }
        return new Email(
                server,
                port,
                security,
                login,
                keys.get("from")
                        .required("from: tidewatch@example.org")
                        .as(DeliveryReader::mailbox)
                        .orElse(""),
                to.each(DeliveryReader::mailbox));
    }

    static String host(String text) {
        return matching(HOST, text, "needs a host's name alone; the port goes under 'port'");
    }

    static String mailbox(String text) {
        return matching(
                MAILBOX, text, "'" + text + "' is not one address such as team@example.org; list several as [a, b]");
    }

    private static String matching(Pattern pattern, String text, String complaint) {
        if (!pattern.matcher(text).matches()) {
            throw new TidewatchException(complaint);
        }
        return text;
    }

    private static int bytesIn(String base64) {
        try {
            return Base64.getDecoder().decode(base64).length;
        } catch (IllegalArgumentException e) {
            return 0;
        }
    }
}
