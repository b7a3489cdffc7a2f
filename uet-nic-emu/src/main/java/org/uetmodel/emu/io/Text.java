package org.uetmodel.emu.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Makes users' text safe in each format that it reaches. */
public final class Text {
    private Text() {}

    /** One CSV cell. An apostrophe keeps a spreadsheet from running it as a formula. */
    public static String csv(String text) {
        String inert = !text.isEmpty() && "=+-@\t\r".indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
        for (int i = 0; i < inert.length(); i++) {
            if (",;\"\r\n".indexOf(inert.charAt(i)) >= 0) {
                return '"' + inert.replace("\"", "\"\"") + '"';
            }
        }
        return inert;
    }

    /** One file name, which cannot leave its directory or hide. Different texts give different names. */
    public static String fileName(String text) {
        StringBuilder name = new StringBuilder();
        for (byte b : text.getBytes(UTF_8)) {
            boolean plain = b > 0
                    && (Character.isLetterOrDigit(b) || b == '_' || (name.length() > 0 && (b == '.' || b == '-')));
            name.append(
                    plain
                            ? String.valueOf((char) b)
                            : "%" + HexFormat.of().withUpperCase().toHexDigits(b));
        }
        return name.length() <= 200
                ? name.toString()
                : name.substring(0, 160) + "~" + UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
    }

    /** One line of an error. A long run of hex digits may be a key in the wrong place, so it is left out. */
    public static String errorLine(String text) {
        return text.replaceAll("\\p{XDigit}{40,}", "[hex digits]")
                .replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ")
                .strip();
    }

    /** Whether YAML text has a run of hex digits as long as a key, even one that is folded over lines. */
    public static boolean mayHoldKey(String yaml) {
        return Pattern.compile("\\p{XDigit}{64}")
                .matcher(yaml.replaceAll("[\\s\\\\]", ""))
                .find();
    }

    /** Takes decimal or 0x hex, up to 64 bits. */
    public static long parseUnsigned(String text) {
        String digits = text.strip();
        return digits.regionMatches(true, 0, "0x", 0, 2)
                ? Long.parseUnsignedLong(digits.substring(2), 16)
                : Long.parseUnsignedLong(digits);
    }

    /** One word of a line of names and values: as it is if it is plain, and else in quotes, as JSON and YAML read them. */
    public static String word(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) <= ' ' || text.charAt(i) == '"') {
                return Json.text(text);
            }
        }
        return text.isEmpty() ? "\"\"" : text;
    }

    /** The first few, and how many more there are. */
    public static String some(List<?> all) {
        return all.stream().limit(6).map(Object::toString).collect(joining(", "))
                + (all.size() > 6 ? " and " + count(all.size() - 6) + " more" : "");
    }

    /** For an element's content or a quoted attribute. */
    public static String html(Object text) {
        return StringEscapeUtils.escapeXml10(text.toString());
    }

    /** With commas between thousands. */
    public static String count(long number) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** As "1 frame" or "2 frames". */
    public static String count(long number, String noun) {
        return count(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** Returns "; did you mean 'x'?" for the closest of the names, or nothing if there are none. */
    public static String suggestion(String given, Collection<String> names) {
        String start = given.substring(0, Math.min(given.length(), 64)).toLowerCase(Locale.ROOT);
        DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance();
        return names.stream()
                .min(Comparator.comparingInt(name -> distance.apply(start, name)))
                .map(name -> "; did you mean '" + name + "'?")
                .orElse("");
    }
}
