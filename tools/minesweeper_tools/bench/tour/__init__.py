"""The tour: what the firmware must get through, three times over, without running short."""
