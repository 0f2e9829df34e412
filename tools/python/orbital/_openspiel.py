"""Describes a game to OpenSpiel's algorithms, which ask for its type before they run."""

from typing import Any


def game_type(name: str, has_chance: bool) -> Any:
    import pyspiel

    kinds = pyspiel.GameType
    chance = kinds.ChanceMode
    return kinds(
        short_name=name,
        long_name=name,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if has_chance else chance.DETERMINISTIC,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=2,
        min_num_players=2,
        provides_information_state_string=False,
        provides_information_state_tensor=False,
        provides_observation_string=False,
        provides_observation_tensor=True,
    )
