import pytest

from cogs.core.controls import Controls, control


def test_a_second_handler_for_a_control_is_an_error():
    class First:
        @control("race.stop")
        async def stop(self, interaction):
            pass

    class Second(First):
        pass

    controls = Controls()
    controls.add_all_of(First())
    with pytest.raises(ValueError, match=r"race\.stop has two handlers\. The second is in Second"):
        controls.add_all_of(Second())
