package org.uetmodel.emu.decode;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.uetmodel.core.steering.FrameBatch;
import org.uetmodel.emu.io.BadInputException;
import org.uetmodel.emu.io.Output;
import org.uetmodel.emu.io.Text;
import org.uetmodel.wire.CodePoint;
import org.uetmodel.wire.Encapsulation;

/** Writes frames as a tree, as tab-separated columns, or as JSON Lines. */
public final class Decoder {
    public enum Format {
        TREE,
        COLUMNS,
        JSON_LINES
    }

    private final Format format;
    private final Output out;
    private final Dissection dissection;
    /** For each name that is shown, the fields that have it. At most one of them is in a frame. */
    private final DecodedField[][] columns;

    /** @param names the fields to show; empty for all */
    public Decoder(Format format, List<String> names, Encapsulation encapsulation, Output out) {
        this.format = format;
        this.out = out;
        dissection = new Dissection(encapsulation);
        List<DecodedField> all = FieldTable.all();
        columns = names.isEmpty()
                ? all.stream().map(field -> new DecodedField[] {field}).toArray(DecodedField[][]::new)
                : names.stream().map(name -> named(all, name)).toArray(DecodedField[][]::new);
    }

    public static List<String> fieldNames() {
        return FieldTable.all().stream().map(DecodedField::name).distinct().toList();
    }

    public void write(FrameBatch batch) {
        for (int frame = 0; frame < batch.size(); frame++) {
            dissection.of(batch, frame);
            switch (format) {
                case TREE -> writeTree();
                case COLUMNS -> writeColumns();
                case JSON_LINES -> writeJson();
            }
            out.write('\n');
        }
    }

    private void writeColumns() {
        for (int column = 0; column < columns.length; column++) {
            if (column > 0) {
                out.write('\t');
            }
            DecodedField field = present(columns[column]);
            if (field != null) {
                field.write(dissection, out);
            }
        }
    }

    /** Names and values are all our own ASCII, so nothing needs escaping. */
    private void writeJson() {
        out.write('{');
        String opening = "\"";
        for (DecodedField[] column : columns) {
            DecodedField field = present(column);
            if (field != null) {
                String quote = field.value() instanceof DecodedField.Textual ? "\"" : "";
                out.text(opening + field.name() + "\":" + quote);
                field.write(dissection, out);
                out.text(quote);
                opening = ",\"";
            }
        }
        out.write('}');
    }

    private void writeTree() {
        Layer open = null;
        for (DecodedField[] column : columns) {
            DecodedField field = present(column);
            if (field == null) {
                continue;
            }
            if (field.layer() != open) {
                out.line(
                        open == null
                                ? "Frame " + dissection.batch.frameNumber(dissection.frame)
                                : "  "
                                        + (field.layer() == Layer.FRAME
                                                ? "Cut short, or of a reserved type"
                                                : field.layer().title));
                open = field.layer();
            }
            out.text("    " + field.name() + ": ");
            field.write(dissection, out);
            CodePoint name = field.value() instanceof DecodedField.Numeric number
                    ? field.names().apply((int) number.reader().applyAsLong(dissection))
                    : null;
            out.line(name == null ? "" : " (" + name.name() + ")");
        }
    }

    private @Nullable DecodedField present(DecodedField[] candidates) {
        for (DecodedField field : candidates) {
            if (field.isIn(dissection)) {
                return field;
            }
        }
        return null;
    }

    private static DecodedField[] named(List<DecodedField> all, String name) {
        DecodedField[] found =
                all.stream().filter(field -> field.name().equals(name)).toArray(DecodedField[]::new);
        if (found.length == 0) {
            throw new BadInputException("there is no field '" + name + "'" + Text.suggestion(name, fieldNames())
                    + " --list-fields has them all");
        }
        return found;
    }
}
