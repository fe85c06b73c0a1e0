package dev.rowbot.adapters.ffmpeg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FfmpegBuildTest {
    @ParameterizedTest
    @CsvSource({
        "Linux, amd64, manylinux2014_x86_64, linux-x86_64-v7.0.2, 3",
        "Linux, aarch64, manylinux2014_aarch64, linux-aarch64-v7.0.2, 3",
        "Mac OS X, aarch64, macosx_11_0_arm64, macos-aarch64-v7.1, 2",
        "Windows 11, amd64, win_amd64, win-x86_64-v7.1.exe, 3"
    })
    void eachPlatformHasItsPackageAndLicence(String os, String architecture, String tag, String program, int gpl) {
        FfmpegBuild build = FfmpegBuild.forPlatform(os, architecture);

        assertThat(build.download().address().toString())
                .matches(
                        "https://files\\.pythonhosted\\.org/packages/\\w\\w/\\w\\w/\\w{60}/imageio_ffmpeg-0\\.6\\.0-py3-none-"
                                + tag + "\\.whl");
        assertThat(build.download().sha256()).matches("[0-9a-f]{64}");
        assertThat(build.download().licence()).contains("GPL, version " + gpl);
        assertThat(build.program()).isEqualTo("imageio_ffmpeg/binaries/ffmpeg-" + program);
    }

    @ParameterizedTest
    @CsvSource({
        "Mac OS X, x86_64, brew install ffmpeg",
        "Windows 11, aarch64, winget install Gyan.FFmpeg",
        "Linux, riscv64, package manager"
    })
    void aPlatformWithoutOneGetsInstructions(String os, String architecture, String advice) {
        assertThatThrownBy(() -> FfmpegBuild.forPlatform(os, architecture))
                .hasMessageContainingAll(advice, "restart rowbot");
    }
}
