package dev.rowbot.adapters.files.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbot.adapters.shell.LocalProcesses;
import dev.rowbot.domain.RowbotException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredSecretsTest {
    private static final String KEY = "sk-ünï\"code\\ and\nlines";

    @TempDir
    Path data;

    @TempDir
    Path programs;

    @Test
    void withoutAKeyringAValueGoesToAFileThatOnlyItsOwnerReads() throws IOException {
        secrets(Map.of()).put("OPENAI_API_KEY", KEY);

        assertThat(secrets(Map.of()).get("OPENAI_API_KEY")).contains(KEY);
        assertThat(Files.getPosixFilePermissions(data.resolve("secrets")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aKeyringTakesTheValueAndNeverSeesItAsAnArgument() throws IOException {
        workingKeyring();

        secrets(Map.of()).put("TOKEN", "plain-value-123");

        assertThat(secrets(Map.of()).get("TOKEN")).contains("plain-value-123");
        String encoded = Base64.getEncoder().encodeToString("plain-value-123".getBytes(UTF_8));
        assertThat(Files.readString(data.resolve("secrets")) + Files.readString(programs.resolve("calls")))
                .doesNotContain("plain-value-123", encoded);
    }

    @Test
    void replacingAndRemovingLeaveNothingInTheKeyring() throws IOException {
        workingKeyring();
        StoredSecrets reader = secrets(Map.of());
        secrets(Map.of()).put("TOKEN", "first-value");
        assertThat(reader.get("TOKEN")).contains("first-value");

        secrets(Map.of()).put("TOKEN", "second-value");
        assertThat(reader.get("TOKEN")).contains("second-value");

        assertThat(reader.remove("TOKEN")).isTrue();
        assertThat(reader.remove("TOKEN")).isFalse();
        assertThat(programs).isDirectoryNotContaining("glob:**/TOKEN.*");
    }

    @Test
    void aKeyringThatFailsIsPassedOver() throws IOException {
        keyring("echo 'Cannot autolaunch D-Bus' >&2; exit 1");
        StoredSecrets secrets = secrets(Map.of());

        secrets.put("TOKEN", KEY);

        assertThat(secrets.isInKeyring("TOKEN")).isFalse();
        assertThat(secrets.get("TOKEN")).contains(KEY);
    }

    @Test
    void withNothingStoredTheKeyringIsNotAskedAndNothingIsCreated() throws IOException {
        workingKeyring();

        assertThat(secrets(Map.of("EDITOR", "vi", "NPM_TOKEN", "npm-12345678")).known())
                .containsOnlyKeys("NPM_TOKEN");
        assertThat(programs.resolve("calls")).doesNotExist();
        assertThat(data).isEmptyDirectory();
    }

    @Test
    void theEnvironmentWinsAndBothValuesAreMasked() {
        StoredSecrets secrets = secrets(Map.of("API_KEY", "from-environment"));
        secrets.put("API_KEY", "from-the-store");

        assertThat(secrets.get("API_KEY")).contains("from-environment");
        assertThat(secrets.known().values()).containsExactlyInAnyOrder("from-environment", "from-the-store");
    }

    @Test
    void writersAtOnceLoseNothing() {
        IntStream.range(0, 12).parallel().forEach(n -> secrets(Map.of()).put("KEY_" + n, "value-" + n));

        assertThat(secrets(Map.of()).names()).hasSize(12);
    }

    @Test
    void aFileSavedWithABomAndCrlfStillReads() throws IOException {
        Files.writeString(data.resolve("secrets"), "\uFEFFA_KEY=first\r\n\r\nB_KEY = second\r\n");

        assertThat(secrets(Map.of()).known()).isEqualTo(Map.of("A_KEY", "first", "B_KEY", "second"));
    }

    @Test
    void aRefusedNameIsNotRepeatedAsItMayBeTheKeyItself() {
        assertThatThrownBy(() -> secrets(Map.of()).put("KEY=sk-12345678", "x"))
                .isInstanceOf(RowbotException.class)
                .message()
                .doesNotContain("sk-12345678");
    }

    private StoredSecrets secrets(Map<String, String> environment) {
        return new StoredSecrets(data, environment, new LocalProcesses(Map.of("PATH", programs.toString())));
    }

    private void workingKeyring() throws IOException {
        keyring("""
                cd "${0%/*}"; echo "$@" >> calls; PATH=/usr/bin:/bin; item=${!#}
                case $1 in store) cat > "$item" ;; lookup) cat "$item" ;; clear) unlink "$item" ;; esac
                """);
    }

    private void keyring(String script) throws IOException {
        Path tool = Files.writeString(programs.resolve("secret-tool"), "#!/bin/bash\n" + script);
        Files.setPosixFilePermissions(tool, PosixFilePermissions.fromString("rwx------"));
    }
}
