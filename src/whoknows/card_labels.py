"""The labels on a person's card. Programs and stored corrections rely on them."""

ABOUT = "About"
ORDER = (
    ROLE := "Role",
    WORKS_AT := "Works at",
    BASED_IN := "Based in",
    EXPERIENCE := "Experience",
    WORKED_AT := "Worked at",
    EARLIER_ROLE := "Earlier role",
    DEGREE := "Degree",
    STUDIED_AT := "Studied at",
    CREDENTIALS := "Credentials",
    SPEAKS := "Speaks",
    LED_A_TEAM_OF := "Led a team of",
    SKILLS := "Skills",
    INTERESTS := "Interests",
    STUDYING_FOR := "Studying for",
    LIVED_IN := "Lived in",
)
PRESENT_OF = {WORKED_AT: WORKS_AT, EARLIER_ROLE: ROLE, LIVED_IN: BASED_IN}
