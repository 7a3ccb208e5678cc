package org.tidewatch.scorer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

class DeviceChoiceTest {
    private final List<String> notices = new ArrayList<>();

    @Test
    @DisabledIfSystemProperty(named = "cuda", matches = ".*")
    void autoWithoutCudaTakesTheCpuAndSaysWhy() {
        assertThat(DeviceChoice.AUTO.settle(Precision.AUTO, notices::add)).isEqualTo(Device.CPU);
        assertThat(notices).singleElement().asString().contains("on the CPU", "TIDEWATCH_CUDA=1");
    }

    @Test
    void autoKeepsInt8OnTheCpu() {
        assertThat(DeviceChoice.AUTO.settle(Precision.INT8, notices::add)).isEqualTo(Device.CPU);
        assertThat(notices).singleElement().asString().contains("int8");
    }

    @Test
    void namedDeviceIsNeverReplaced() {
        assertThat(DeviceChoice.CUDA.settle(Precision.AUTO, notices::add)).isEqualTo(Device.CUDA);
        assertThat(notices).isEmpty();
    }

    @Test
    void autoKeepsTheDeviceOfAnEarlierRunAndANamedOneDoesNot() {
        assertThat(DeviceChoice.AUTO.settle(Precision.AUTO, Device.CUDA, line -> {}))
                .isEqualTo(Device.CUDA);
        assertThat(DeviceChoice.AUTO.settle(Precision.INT8, Device.CUDA, line -> {}))
                .isEqualTo(Device.CPU);
        assertThat(DeviceChoice.CPU.settle(Precision.AUTO, Device.CUDA, line -> {}))
                .isEqualTo(Device.CPU);
    }
}
