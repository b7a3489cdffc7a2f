package org.uetmodel.emu.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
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
