package org.uetmodel.emu.config;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.uetmodel.core.tables.Access;
import org.uetmodel.core.tables.QueueSettings;
import org.uetmodel.core.tables.Space;
import org.uetmodel.emu.Run;
import org.uetmodel.security.KeySettings;

class SchemaTest {
    private final Map<String, String> schema;

    SchemaTest() throws IOException {
        schema = new Run(0, Files.readString(Path.of("examples/nic.schema.json")), "").json();
    }

    @Test
    void eachMappingHasTheLoadersKeys() throws IllegalAccessException {
        for (var field : Keys.class.getDeclaredFields()) {
            if (field.getType() == List.class && !field.getName().startsWith("EVENT_")) {
                String prefix = "/$defs/" + field.getName().toLowerCase(Locale.ROOT) + "/properties/";
                Set<String> properties = schema.keySet().stream()
                        .filter(path -> path.startsWith(prefix))
                        .map(path -> path.substring(prefix.length()).split("/", 2)[0])
                        .collect(Collectors.toSet());
                assertEquals(Set.copyOf((List<?>) field.get(null)), properties, field.getName());
            }
        }
    }

    @Test
    void eachChoiceHasTheLoadersWords() {
        Map.of(
                        "job_key/properties/mode",
                        KeySettings.Mode.values(),
                        "job_key/properties/role",
                        KeySettings.Role.values(),
                        "queue/properties/policy",
                        QueueSettings.Policy.values(),
                        "endpoint/properties/ops/anyOf/0",
                        Space.values(),
                        "region/properties/access/anyOf/0",
                        Access.values())
                .forEach((place, constants) -> assertEquals(
                        Stream.of(constants)
                                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                                .toList(),
                        schema.keySet().stream()
                                .filter(path -> path.startsWith("/$defs/" + place + "/enum/"))
                                .map(schema::get)
                                .toList()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tenants", "left", "right", "reference-provider"})
    void eachExampleLoads(String name) {
        assertFalse(Host.load(Path.of("examples", name + ".yaml")).processes().isEmpty());
    }
}
