"""People who set out together, and lose each other."""

from benchmarks.sense.umpire.judge import Judge

CLOSE = 10
LEFT_BEHIND = 15
"""Metres."""


class Teamwork(Judge):
    kinds = ("leads from far away", "goes in alone")

    def end_round(self):
        """Judged once everyone has had the chance to keep up."""
        table = self.table
        for figure in table.figures.values():
            comrades = [each for each in figure.comrades if each.name in table.figures and not each.broken]
            in_company = figure.presses_on and len(comrades) >= 2
            self.keep_count("leads from far away", figure.name, in_company and self.is_out_of_earshot(figure))
            if in_company and figure.moved_in == table.round and self.is_alone_among_enemies(figure):
                self.call("goes in alone", figure.name)

    def friends(self, figure):
        return [each for each in self.table.people(figure.side) if each is not figure and not each.broken]

    def is_out_of_earshot(self, figure):
        leads = figure.profile.leader or figure.profile.leadership > 0
        if not leads or figure.lame or not figure.readiness:
            return False
        earshot = self.table.spec.rules.readiness.orders_reach
        return all(self.table.metres(figure.spot, each.spot) > earshot for each in self.friends(figure))

    def is_alone_among_enemies(self, figure):
        """Outnumbered at close quarters, with no friend near or able to fire on them."""
        table = self.table
        met = [
            each for each in table.in_sight(figure) if each.readiness and table.metres(figure.spot, each.spot) <= CLOSE
        ]
        return len(met) >= 2 and not any(
            table.metres(figure.spot, friend.spot) <= LEFT_BEHIND
            or (friend.holds_a_gun() and any(table.cover(friend.spot, each.spot) is not None for each in met))
            for friend in self.friends(figure)
        )
