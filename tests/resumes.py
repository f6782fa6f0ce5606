"""Invented résumés for the tests of queries. Their dates count back from this year, so that they never age."""

from datetime import date

NOW = date.today().year
ODILE, PAVEL, QUINN = "Odile Marchetti", "Pavel Drozdov", "Quinn Ashgrove"
RHEA, SOREN, TALIA = "Rhea Castellan", "Soren Vikander", "Talia Brandreth"

RESUMES = {
    "odile.txt": f"""{ODILE}
Leeds, United Kingdom | odile@example.org

Skills
Payroll, Excel, Python

Experience
Senior Accountant, Tarnwell Systems, Jan {NOW - 3} - Present
- Run the payroll for 400 staff and close the books in NetSuite.
- Managed a team of 6 clerks.
Auditor, KPMG, Jan {NOW - 9} - Dec {NOW - 4}
- Tested the payroll controls of retail clients.

Education
MSc in Accounting, University of Dundee, {NOW - 10}

Certifications
Certified Public Accountant (CPA)

Languages
English (native), German (fluent)
""",
    "pavel.txt": f"""{PAVEL}
Manchester, United Kingdom | pavel@example.org

Experience
Auditor, Quayside Hospital, Jan {NOW - 1} - Present
- Review purchasing in the wards.
Payroll Clerk, KPMG, Jan {NOW - 8} - Dec {NOW - 7}
- Entered timesheets into NetSuite.

Education
BSc in Physics, University of Leeds, {NOW - 9}

Certifications
CPA (in progress)

Languages
English (native), German (basic)
""",
    "quinn.txt": f"""{QUINN}
Lyon, France | quinn@example.org

Skills
Payroll, Salesforce, Negotiation

Experience
Account Executive, Brightloom, Jan {NOW - 5} - Present
- Sell graphics chips to studios, although competitors use CUDA.
- Answer the questions of auditors and nurses at trade fairs.
""",
    "rhea.txt": f"""{RHEA}
Porto, Portugal | rhea@example.org

Experience
Office Manager, Salesforce, Jan {NOW - 6} - Present
- Liaised with payroll and legal on new contracts.
- Recruited Python developers for the Porto office.
- Supervise the reception staff and manage employee benefits.
""",
    "soren.txt": f"""{SOREN}
Bergen, Norway | soren@example.org

Experience
Software Engineer, Brightloom, Jan {NOW - 7} - Present
- Write CUDA kernels, and the Python scripts that test them.
- Managed employee accounts on the build servers.
- Have never used NetSuite.
""",
    "talia.txt": f"""{TALIA}
Oslo, Norway | talia@example.org

Experience
Registered Nurse, Quayside Hospital, Jan {NOW - 12} - Present
- Had some exposure to payroll while covering for the ward clerk.
""",
}


def said(match):
    """All that is quoted for a match."""
    return "\n".join(quote.text for quote in match.quotes)


def in_order(matches):
    return [match.person.name for match in matches]
