package dev.rowbot.features.browser;

import static dev.rowbot.features.browser.Browsing.picture;
import static dev.rowbot.features.browser.Browsing.ref;
import static dev.rowbot.features.browser.Browsing.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.conversation.StepStatus;
import dev.rowbot.ports.time.Registration;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Secret fields are drawn red here, so one red pixel is a leak. */
class SecretFieldsTest {
    private static final String RED = "style='background:red;color:red;width:150px;height:30px'";

    @RegisterExtension
    final Browsing web = new Browsing();

    private static boolean showsRed(BufferedImage picture) {
        return Arrays.stream(picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth()))
                .mapToObj(Color::new)
                .anyMatch(color -> color.getRed() > 200 && color.getGreen() < 40 && color.getBlue() < 40);
    }

    private static boolean showsRed(byte[] picture) {
        try {
            return showsRed(ImageIO.read(new ByteArrayInputStream(picture)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void secretsAreInNoSnapshotOrPictureWhereverTheirFieldsAre() throws IOException {
        String closed = "<div><template shadowrootmode=closed><input type=password value=hush5 RED></template></div>";
        web.shop.page("/pay", ("<input autocomplete=cc-number value=hush1 RED>" + closed).replace("RED", RED));
        String page = web.visitApp(("""
                <input type=password value=hush2 RED><input autocomplete=one-time-code value=hush3 RED>
                <label>Security code <input value=hush4 RED></label><input value='4242 4242 4242 4242' RED>
                <input id=shown type=password value=hush6 RED><div id=host></div><input aria-label=Name value=Ada>
                <iframe src=http://shop.example/pay></iframe><iframe sandbox srcdoc="<input type=password value=hush7 RED>"></iframe>
                <button onclick="document.title = getComputedStyle(shown).backgroundColor">Check</button>
                <script>shown.type = 'text'; host.attachShadow({mode: 'closed'}).innerHTML = `<input name=cardCvc value=hush8 RED>`</script>
                """ + closed).replace("RED", RED));

        assertThat(showsRed(picture(web.bot.call("browser_screenshot", "{}")))).isFalse();
        assertThat(showsRed(picture(web.bot.call("browser_screenshot", Map.of("full_page", true)))))
                .isFalse();
        assertThat(page + text(web.act("snapshot")))
                .contains("Ada", "Security code = (covered)")
                .doesNotContain("hush", "4242 4242");
        assertThat(text(web.click(page, "Check"))).contains("rgb(255, 0, 0)");
    }

    @Test
    void theTopFrameCoversTheFieldsOfOthersWhichMayBeDrawnLate() throws IOException {
        web.shop.page("/pay", "<body style=margin:0><input type=password style=width:100px;height:100px;border:0>");
        web.visitApp(
                "<body style='margin:0;height:3000px'><iframe src=http://shop.example/pay style='margin-top:1000px;border:0;opacity:0'></iframe><script>scrollTo(0, 900)</script>");

        assertThat(new Color(picture(web.bot.call("browser_screenshot", "{}")).getRGB(50, 150)))
                .isEqualTo(Color.GRAY);
        assertThat(new Color(picture(web.bot.call("browser_screenshot", Map.of("full_page", true)))
                        .getRGB(50, 1050)))
                .isEqualTo(Color.GRAY);
    }

    @Test
    void anOrdinaryFieldIsNotCovered() throws IOException {
        web.visitApp("<input name=postcode " + RED + ">");

        assertThat(showsRed(picture(web.bot.call("browser_screenshot", "{}")))).isTrue();
    }

    @Test
    void theAgentNeverEntersASecret() {
        web.bot.conversation().level(ApprovalLevel.HANDS_OFF);
        String field = ref(web.visitApp("<input type=password aria-label=Key>"), "Key");

        assertThat(web.act("type", "ref", field, "text", "guess").result().text())
                .contains("/browser take-over");
        text(web.act("click", "ref", field));
        assertThat(web.act("press", "text", "g").status()).isEqualTo(StepStatus.REFUSED);
    }

    @Test
    void aFilmIsBlankWhileThereIsASecretFieldHoweverBriefly() {
        List<Optional<byte[]>> frames = new CopyOnWriteArrayList<>();
        String page = web.visitApp("""
                <button onclick="flicker(30)">Flicker</button><button onclick="host.innerHTML = field">Stay</button><p id=host>
                <script>const field = `<input type=password RED>`;
                function flicker(left) {
                  host.innerHTML = left % 2 ? field : left ? '' : 'Finished';
                  if (left) setTimeout(flicker, left % 2 ? 25 : 25 + left * 5, left - 1);
                }</script>""".replace("RED", RED));

        try (Registration film = web.tools.film("test", frames::add)) {
            await().until(() -> frames.stream().anyMatch(Optional::isPresent));
            text(web.click(page, "Flicker"));
            web.await("Finished");
            text(web.click(page, "Stay"));
            await().until(() -> frames.get(frames.size() - 1).isEmpty());
        }

        assertThat(frames.stream().flatMap(Optional::stream)).noneMatch(SecretFieldsTest::showsRed);
    }
}
